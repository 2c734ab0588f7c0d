% What the parameters of any logic range over, and what its formulas say of objects.
%
% Input: a scene (see scene.lp), and
%   measure(Attribute)        its values are all numerals, with at most one for each object
%   spelling(Name,Word)       the scene spells so a word that a formula names outright
%   without(equal)            identity is no relation
%
% Output, in the one answer set:
%   category(Attribute,Value) a property whose attribute is not a measure
%   reading(Label,Way)        a label of a relation, where Way is forward, converse or equal
%   related(Label,X,Y)        X stands in that relation to Y
%   amount(Measure,X,Value)   X has that value of the measure
%   has/3, linked/3, measured/3   attr/3, rel/3 and amount/3, by a formula's own words
%
%   clingo encodings/vocabulary.lp domains/tower.lp

#include "scene.lp".
#defined measure/1.
#defined spelling/2.
#defined without/1.

category(Attribute,Value) :- property(Attribute,Value), not measure(Attribute).

reading(Relation,forward) :- link(Relation).
reading(converse(Relation),converse) :- link(Relation).
reading(equal,equal) :- not without(equal).

related(Relation,X,Y) :- rel(Relation,X,Y).
related(converse(Relation),X,Y) :- rel(Relation,Y,X).
related(equal,X,X) :- object(X).

amount(Measure,X,Value) :- measure(Measure), attr(X,Measure,Value).

% A word that the scene lacks holds of nothing.
has(X,First,Second) :- spelling(Attribute,First), spelling(Value,Second), attr(X,Attribute,Value).
linked(Word,X,Y) :- spelling(Relation,Word), rel(Relation,X,Y).
measured(Word,X,Value) :- spelling(Measure,Word), amount(Measure,X,Value).
