% An example for `refasp verify --encoding`: the forms ι(λx.P), where P is a property or the
% conjunction of two. It is sound but far from complete, and verification says what it lacks.
%
% Input: the facts of a scene (see scene.lp).
% Output: form(Term), with the term in the asp notation.
%
%   refasp verify cubes -M 5 --encoding encodings/conjunctions.lp
%   clingo encodings/conjunctions.lp domains/cubes.lp

#include "scene.lp".

describes(is(Attribute,Value),X) :- attr(X,Attribute,Value).

% Ordering the conjuncts keeps each conjunction from being derived twice.
describes(and(P,Q),X) :- describes(P,X), describes(Q,X), P = is(_,_), Q = is(_,_), P < Q.

form(the(P)) :- describes(P,_), describes(P,X) : target(X); target(X) : describes(P,X).

#show form/1.
