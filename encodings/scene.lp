% The scene, as every encoding sees it.
%
% Input, from a domain file:
%   object(X)                 X is an object
%   attr(X,Attribute,Value)   X has that property
%   rel(Relation,X,Y)         X stands in that relation to Y
%   target(X)                 X is one of the objects to be named
%   value(Attribute,Value)    a property that need not hold of any object
%   relation(Relation)        a relation that need not hold of any pair
%   unlabelled(X)             a description may include X or leave it out
%
% Output: property/2, link/1 and population/1, in the one answer set.
%
%   clingo encodings/scene.lp domains/cubes.lp

#defined object/1.
#defined attr/3.
#defined rel/3.
#defined target/1.
#defined value/2.
#defined relation/1.
#defined unlabelled/1.

% The vocabulary is what the domain uses or declares.
property(Attribute,Value) :- attr(_,Attribute,Value).
property(Attribute,Value) :- value(Attribute,Value).

link(Relation) :- rel(Relation,_,_).
link(Relation) :- relation(Relation).

population(Total) :- Total = #count { X : object(X) }.
