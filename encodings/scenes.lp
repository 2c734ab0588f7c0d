% The scenes over some objects in which some closed formulas are true.
%
% Input: objects and formulas (see truth.lp), and
%   word(Word,Arity)                   a property or a relation
%   required(F)                        the formula must be true
%   exchange(X,Position,Fact,Image)    swapping the objects X and X+1 turns the fact into its image,
%                                      which comes later in one fixed order of all facts. Positions
%                                      count 1, 2, … along that order. A fact is (Word,Tuple)
%
% Output: fact/2. With no exchange/4, there is an answer set for each scene. With it, there is at
% least one for each isomorphism type, and seldom many more.
%
%   echo 'object(1..2). word(p,1).' | clingo encodings/scenes.lp - 0

#include "truth.lp".
#defined word/2.
#defined required/1.
#defined exchange/4.

length(0..Arity) :- word(_,Arity).

{ fact(Word,Tuple) } :- word(Word,Arity), tuple(Arity,Tuple).

:- required(F), not true(F,()).

% Read a scene as a row of bits, one for each fact. Of the scenes of one type, the one with the
% greatest row is made no greater by any swap, so it passes this test: at the first position where
% a fact and its image differ, it is the fact that holds.
is_fact((Word,Tuple)) :- fact(Word,Tuple).

tied(X,0) :- exchange(X,_,_,_).
tied(X,Position) :- tied(X,Position-1), exchange(X,Position,Fact,Image), is_fact(Image).
tied(X,Position) :- tied(X,Position-1), exchange(X,Position,Fact,Image), not is_fact(Fact).

:- tied(X,Position-1), exchange(X,Position,Fact,Image), is_fact(Image), not is_fact(Fact).

#show fact/2.
