% A domain of given objects in which one form's value is not within another's.
%
% Input: the objects and the vocabulary (see vocabulary.lp), with no attr/3 or rel/3, and
%   functional(Attribute)         no object may have two values of it
%   doubted(Premise,Conclusion)   some object must be in the first of some such pair, and not
%                                 in the second. Both are subforms, which are numbered
%   given(Premise,Conclusion)     an axiom: no object may be
%   joins(Slot,Operation)         the subform is the intersection or union of its child/2
% with a rule for holds(Slot,X) for each other operator, from its formula.
%
% Output: attr/3, rel/3 and witness(X,Premise), with no fact that could be left out.
%
%   clingo encodings/countermodel.lp domains/cubes.lp --heuristic=Domain

#include "vocabulary.lp".
#defined functional/1.
#defined doubted/2.
#defined given/2.
#defined joins/2.
#defined child/2.

domain_size(Size) :- population(Size).

{ attr(X,Attribute,Value) } :- object(X), value(Attribute,Value).
{ rel(Relation,X,Y) } :- relation(Relation), object(X), object(Y).

:- functional(Attribute), object(X), #count { Value : attr(X,Attribute,Value) } > 1.

holds(Slot,X) :- joins(Slot,union), child(Slot,Child), holds(Child,X).
holds(Slot,X) :- joins(Slot,intersection), object(X), holds(Child,X) : child(Slot,Child).

witness(X,Premise) :- doubted(Premise,Conclusion), holds(Premise,X), not holds(Conclusion,X).

:- doubted(_,_), not witness(_,_).
:- given(Premise,Conclusion), holds(Premise,X), not holds(Conclusion,X).

% Deciding every fact first, and false, makes the first answer set minimal.
#heuristic attr(X,Attribute,Value) : object(X), value(Attribute,Value). [1,false]
#heuristic rel(Relation,X,Y) : relation(Relation), object(X), object(Y). [1,false]

#show attr/3.
#show rel/3.
#show witness/2.
