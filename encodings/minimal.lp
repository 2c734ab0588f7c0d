% A description of a set with the fewest literals (Gardent 2002): a disjunction of
% conjunctions of properties and their negations.
%
% Input: that of scene.lp. Relations are not used, and the constant m is not needed.
%
% Output:
%   says(Leader,has(Attribute,Value))     the disjunct that Leader leads asserts the property
%   says(Leader,lacks(Attribute,Value))   it denies the property
%
% An answer set is a description of the target, and an optimal one is a minimal description.
% There is none if a distractor has just the properties of a member of the target.
%
%   clingo encodings/minimal.lp domains/cubes.lp

#include "scene.lp".

distractor(X) :- object(X), not target(X).

% A disjunct is known by a member of the target that it holds of: its leader.
{ leads(X) } :- target(X).

{ says(Leader,has(Attribute,Value)) } :- leads(Leader), attr(Leader,Attribute,Value).
{ says(Leader,lacks(Attribute,Value)) } :-
    leads(Leader), property(Attribute,Value), not attr(Leader,Attribute,Value).

excludes(Leader,X) :- says(Leader,has(Attribute,Value)), object(X), not attr(X,Attribute,Value).
excludes(Leader,X) :- says(Leader,lacks(Attribute,Value)), attr(X,Attribute,Value).

% No disjunct holds of a distractor.
:- leads(Leader), distractor(X), not excludes(Leader,X).

% A member leads exactly when no earlier disjunct holds of it, so every member is covered.
% This loses no minimal description: take the members in order, and give each one that is not
% yet covered a disjunct that holds of it. A disjunct left over would be redundant.
covered(X) :- target(X), leads(Leader), Leader < X, not excludes(Leader,X).
:- target(X), not covered(X), not leads(X).
:- covered(X), leads(X).

% Fewest literals; among those, fewest disjuncts; and then fewest negations.
#minimize { 1@3,Leader,Literal : says(Leader,Literal) }.
#minimize { 1@2,Leader : leads(Leader) }.
#minimize { 1@1,Leader,Attribute,Value : says(Leader,lacks(Attribute,Value)) }.

#show says/2.
