% Sets of points as bit masks, and what a logic's operators make of them, for forest.lp.
%
% Input: a domain with at most 30 classes of each arity (see vocabulary.lp), and
%   bit(Arity,Point,Bit)      Bit is the mask of the point's class. No term is a point of two arities
%   example(Point), counterexample(Point)   as in forms.lp
%   root_arity(Arity)         the arity of a whole description
%   gives(Op,Arity)           the arity of an operator's value
%   reads(Op,Arities)         those of its arguments, as a list such as ((nil,2),1)
%   labels(Op,Label)          the operator or mark Op may have this tuple as its label
%   operator(Op,Arity,Cost)   Op has a set, as a mark does not
%   pointwise(Op,Count)       its set is a truth function of its one or two arguments
%   asked(k,Op,Arguments)     step k needs its value and felicity. Arguments is a list of masks
% and the rules that the logic's formulas become. Those read holds/2 and members/3, and derive
%   yields(Op,Label,Arguments,Point)      the point is in the operator's set
%   permits(k,Op,Label,Arguments,Scene)   its condition holds in that scene
%
% Output:
%   required(Set), forbidden(Set)      the classes of the examples, and of the counterexamples
%   goal(Set)                          no other value could fit
%   everything(Op,Set)                 all points of the operator's arity
%   result(k,Op,Label,Arguments,Set)   the operator's value
%   felicitous(Op,Label,Arguments)     its condition holds in every scene
%
% The grounder evaluates no aggregate and no negation inside recursion, so the caller grounds
% meaning(k) for k = 0, 1, … in turn. Plain clingo grounds only the base:
%
%   clingo encodings/masks.lp domains/cubes.lp

#include "vocabulary.lp".
#defined bit/3.
#defined example/1.
#defined counterexample/1.
#defined root_arity/1.
#defined gives/2.
#defined reads/2.
#defined labels/2.
#defined operator/3.
#defined pointwise/2.
#defined asked/3.
#defined yields/4.
#defined permits/5.
#defined felicitous/3.
#defined listed/3.

% An aggregate takes each tuple once, so a class adds its bit once.
full(Arity,Set) :- Arity = 0..2, Set = #sum { Bit : bit(Arity,_,Bit) }.
required(Set) :- Set = #sum { Bit : bit(_,Point,Bit), example(Point) }.
forbidden(Set) :- Set = #sum { Bit : bit(_,Point,Bit), counterexample(Point) }.

everything(Op,Set) :- gives(Op,Arity), full(Arity,Set).

% Where every class is labelled, the target is the one value that could fit.
goal(Set) :- required(Set), forbidden(Others), root_arity(Arity), full(Arity,Set ? Others).

% A truth function is known from its values at nothing and at everything.
corner(Op,(0;All)) :- everything(Op,All).
probed(0,Op,(nil,A)) :- pointwise(Op,1), corner(Op,A).
probed(0,Op,((nil,A),B)) :- pointwise(Op,2), corner(Op,A), corner(Op,B).

#program meaning(k).

% The formulas' rules evaluate an operator's set on these arguments.
probed(k,Op,Arguments) :- asked(k,Op,Arguments), operator(Op,_,_), not pointwise(Op,_).

listed(k,Arities,Arguments) :- asked(k,Op,Arguments), reads(Op,Arities).
listed(k,Arities,Arguments) :- probed(k,Op,Arguments), reads(Op,Arities).
listed(k,Arities,Arguments) :- listed(k,(Arities,_),(Arguments,_)).
unseen(k,Arity,Set) :- listed(k,(_,Arity),(_,Set)), not seen(Arity,Set).

holds(Set,Point) :- unseen(k,Arity,Set), bit(Arity,Point,Bit), Set & Bit != 0.

% Numbers count objects, so a merged object weighs as much as its copies.
members(Set,Scene,Count) :-
    unseen(k,1,Set), scene(Scene),
    Count = #sum { Weight,X : within(X,Scene), holds(Set,X), copies(X,Weight) }.

result(k,Op,Label,Arguments,Set) :-
    probed(k,Op,Arguments),
    labels(Op,Label),
    Set = #sum { Bit : yields(Op,Label,Arguments,Point), bit(_,Point,Bit) }.

felicitous(Op,Label,Arguments) :-
    first_scene(First), permits(k,Op,Label,Arguments,First),
    permits(k,Op,Label,Arguments,Scene) : scene(Scene), Scene != First.

#program base.
