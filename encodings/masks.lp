% Sets of objects as bit masks, and what a logic's operators make of them, for forest.lp.
%
% Input: a scene of at most 30 classes (see vocabulary.lp), and
%   bit(X,Bit)                Bit is the mask of the class of X
%   distractor(X)             X is neither in the target nor unlabelled
%   copies(X,Count)           X stands for Count objects of its class
%   labels(Op,Label)          the operator or mark Op may have this tuple as its label
%   operator(Op,Arity,Cost)   Op has a set, as a mark does not
%   pointwise(Op,Arity)       its set is a truth function of its one or two arguments
%   asked(k,Op,Arguments)     step k needs its value and felicity. Arguments is a list of
%                             masks, such as ((nil,A),B)
% and the rules that the logic's formulas become. Those read holds/2 and members/2, and derive
%   yields(Op,Label,Arguments,X)   X is in the operator's set
%   felicitous(Op,Label,Arguments) its condition holds
%
% Output:
%   required(Set), forbidden(Set)      the target's classes, and the distractors'
%   goal(Set)                          no other value could fit
%   result(k,Op,Label,Arguments,Set)   the operator's value
%
% The grounder evaluates no aggregate and no negation inside recursion, so the caller grounds
% meaning(k) for k = 0, 1, … in turn. Plain clingo grounds only the base:
%
%   clingo encodings/masks.lp domains/cubes.lp

#include "vocabulary.lp".
#defined bit/2.
#defined distractor/1.
#defined copies/2.
#defined labels/2.
#defined operator/3.
#defined pointwise/2.
#defined asked/3.
#defined yields/4.
#defined felicitous/3.
#defined listed/2.

% Numbers count objects, so a merged object weighs as much as its copies.
domain_size(Total) :- Total = #sum { Count,X : copies(X,Count) }.

% An aggregate takes each tuple once, so a class adds its bit once.
everything(Set) :- Set = #sum { Bit : bit(_,Bit) }.
required(Set) :- Set = #sum { Bit : bit(X,Bit), target(X) }.
forbidden(Set) :- Set = #sum { Bit : bit(X,Bit), distractor(X) }.

% Where every class is labelled, the target is the one value that could fit.
goal(Set) :- required(Set), forbidden(Others), everything(Set ? Others).

% A truth function is known from its values at nothing and at everything.
corner((0;All)) :- everything(All).
probed(0,Op,(nil,A)) :- pointwise(Op,1), corner(A).
probed(0,Op,((nil,A),B)) :- pointwise(Op,2), corner(A), corner(B).

#program meaning(k).

% The formulas' rules evaluate an operator's set on these arguments.
probed(k,Op,Arguments) :- asked(k,Op,Arguments), operator(Op,_,_), not pointwise(Op,_).

listed(k,Arguments) :- asked(k,_,Arguments).
listed(k,Arguments) :- probed(k,_,Arguments).
listed(k,Rest) :- listed(k,(Rest,_)).
unseen(k,Set) :- listed(k,(_,Set)), not seen(Set).

holds(Set,X) :- unseen(k,Set), bit(X,Bit), Set & Bit != 0.
members(Set,Count) :- unseen(k,Set), Count = #sum { Weight,X : holds(Set,X), copies(X,Weight) }.

result(k,Op,Label,Arguments,Set) :-
    probed(k,Op,Arguments),
    labels(Op,Label),
    Set = #sum { Bit : yields(Op,Label,Arguments,X), bit(X,Bit) }.

#program base.
