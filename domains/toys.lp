% Eleven toys, after Figure 1 of FitzGerald, Artzi and Zettlemoyer (2013).
% The objects are invented, but the figure's descriptions fit them: the target is "the
% green, red, orange and yellow toys", or "everything that is not brown or blue".

object(1..11).

attr((1;2;3),color,green). attr((4;5),color,red).  attr((6;7),color,orange).
attr((8;9),color,yellow).  attr(10,color,brown).   attr(11,color,blue).

attr((1;4),shape,cube).    attr((2;8),shape,cylinder). attr((5;6),shape,sphere).
attr((7;11),shape,arch).   attr(10,shape,triangle).

% `orange` is a colour and a type, so forms write color:orange and type:orange.
attr(3,type,broccoli). attr(5,type,apple). attr(6,type,orange). attr(9,type,lemon).

target(1..9).
