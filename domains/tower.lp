% A tower of blocks, described by ASP rules.
% A domain is a program with one answer set, so facts can be derived.

#const height = 4.

block(1..height).
object(B) :- block(B).

% Colours alternate from the bottom.
attr(B,color,red)  :- block(B), B \ 2 = 1.
attr(B,color,blue) :- block(B), B \ 2 = 0.

rel(on,B+1,B) :- block(B), block(B+1).
% Forms look only along a relation, so a converse must be stated.
rel(under,Lower,Upper) :- rel(on,Upper,Lower).

% The red block that does not stand on the floor.
target(B) :- attr(B,color,red), rel(on,B,_).
