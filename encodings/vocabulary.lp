% The points of a domain, what the parameters of any logic range over, and what its formulas say.
%
% Input: a scene (see scene.lp), and
%   in_scene(X,Scene)             where there are several scenes, the one that X is in
%   local_name(X,Name)            and the name that it has there
%   rel(Relation,X,Y,Z)           a relation of three places
%   relation(Relation,3)          one that need not hold of any triple
%   copies(X,Count)               X stands for so many objects, and otherwise for one
%   measure(Attribute)            its values are all numerals, with at most one for each object
%   magnitude(Value,Number)       values of a measure are equal if they have the same Number
%   spelling(Name,Word)           the domain spells so a word that a formula names outright
%   wanted_arity(Arity)           the points of this arity are needed
%   without(equal)                identity is no relation
%
% Output, in the one answer set: the predicates below.
%
%   clingo encodings/vocabulary.lp domains/tower.lp

#include "scene.lp".
#defined in_scene/2.
#defined local_name/2.
#defined rel/4.
#defined relation/2.
#defined copies/2.
#defined measure/1.
#defined magnitude/2.
#defined spelling/2.
#defined wanted_arity/1.
#defined without/1.

% ---- Scenes and points ------------------------------------------------------

% The only scene of a domain is the empty tuple.
within(X,Scene) :- in_scene(X,Scene).
within(X,()) :- object(X), not in_scene(X,_).

scene(Scene) :- within(_,Scene).

scene_size(Scene,Size) :-
    scene(Scene),
    Size = #sum { Count,X : within(X,Scene), copies(X,Count); 1,X : within(X,Scene), not copies(X,_) }.

% A point is what a form is true of: a scene, an object, or a pair of objects of one scene.
point(0,Scene) :- wanted_arity(0), scene(Scene).
point(1,X) :- wanted_arity(1), object(X).
point(2,(X,Y)) :- wanted_arity(2), within(X,Scene), within(Y,Scene).

% ---- The ranges of parameters -----------------------------------------------

attribute(Attribute) :- property(Attribute,_).

category(Attribute,Value) :- property(Attribute,Value), not measure(Attribute).

reading(Relation,forward) :- link(Relation).
reading(converse(Relation),converse) :- link(Relation).
reading(equal,equal) :- not without(equal).

ternary(Relation) :- rel(Relation,_,_,_).
ternary(Relation) :- relation(Relation,3).

greatest_size(Greatest) :- Greatest = #max { Size : scene_size(_,Size) }.

called(Name,Scene,X) :- within(X,Scene), local_name(X,Name).
called(X,Scene,X) :- within(X,Scene), not local_name(X,_).

% An `object` is a name that every scene has, and so one of the first scene's.
first_scene(First) :- First = #min { Scene : scene(Scene) }.
common_name(Name) :- first_scene(First), called(Name,First,_), called(Name,Scene,_) : scene(Scene).

% ---- Atoms about a parameter ------------------------------------------------

related(Relation,X,Y) :- rel(Relation,X,Y).
related(converse(Relation),X,Y) :- rel(Relation,Y,X).
related(equal,X,X) :- object(X).

amount(Measure,X,Value) :- measure(Measure), attr(X,Measure,Value).

% Two objects agree if they share a trait. 4 and 4.0 are one trait of a measure.
trait(Attribute,X,Value) :- attr(X,Attribute,Value), not measure(Attribute).
trait(Measure,X,Number) :- amount(Measure,X,Value), magnitude(Value,Number).

% ---- The same, about a formula's own words. One that the domain lacks holds of nothing ----

has(X,Word) :- spelling(Value,Word), attr(X,_,Value).
has(X,First,Second) :- spelling(Attribute,First), spelling(Value,Second), attr(X,Attribute,Value).
linked(Word,X,Y) :- spelling(Relation,Word), rel(Relation,X,Y).
linked(Word,X,Y,Z) :- spelling(Relation,Word), rel(Relation,X,Y,Z).
measured(Word,X,Value) :- spelling(Measure,Word), amount(Measure,X,Value).
valued(Word,X,Trait) :- spelling(Attribute,Word), trait(Attribute,X,Trait).
