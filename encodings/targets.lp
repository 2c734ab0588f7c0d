% The labelled points of a domain file, for plain clingo.
%
% Input: a domain (see vocabulary.lp), root/1 and sort_arity/2 (see forms.lp), and
%   target(X), unlabelled(X)             under a root of objects
%   target(X,Y), unlabelled(X,Y)         under a root of pairs
%   scene_target(Scene,Truth)            under a root of truth values; for one scene, scene_target(Truth)
%   bare(Word)                           a formula names this value without its attribute
%
% Output: example/1 and counterexample/1, as forms.lp takes them. There is no answer set, and clingo
% says why, for a domain that refasp would refuse under this logic.
%
%   clingo encodings/targets.lp domains/cubes.lp

#include "vocabulary.lp".
#defined root/1.
#defined sort_arity/2.
#defined target/2.
#defined unlabelled/2.
#defined scene_target/1.
#defined scene_target/2.
#defined bare/1.

root_arity(Arity) :- root(Sort), sort_arity(Sort,Arity).

% labelled(Arity,Point,Truth)
labelled(0,(),Truth) :- scene_target(Truth).
labelled(0,Scene,Truth) :- scene_target(Scene,Truth).
labelled(1,X,true) :- target(X).
labelled(1,X,false) :- root_arity(1), object(X), not target(X), not unlabelled(X).
labelled(2,(X,Y),true) :- target(X,Y).
labelled(2,(X,Y),false) :- root_arity(2), point(2,(X,Y)), not target(X,Y), not unlabelled(X,Y).

example(Point) :- root_arity(Arity), labelled(Arity,Point,true).
counterexample(Point) :- root_arity(Arity), labelled(Arity,Point,false).

% ---- Errors. An undefined operation is the one way to make the grounder speak ----

% Only a target of scenes may be empty.
untargeted(about(Arity)) :- root_arity(Arity), Arity > 0, not example(_).
untargeted(about(0)) :- root_arity(0), not labelled(0,_,_).
:- untargeted(_).
:- untargeted(Error_no_target_of_the_roots_kind), |Error_no_target_of_the_roots_kind| < 0.

ambiguous(about(Word)) :-
    bare(Word), spelling(Value,Word), #count { Attribute : property(Attribute,Value) } > 1.
:- ambiguous(_).
:- ambiguous(Error_two_attributes_have_a_bare_value), |Error_two_attributes_have_a_bare_value| < 0.
