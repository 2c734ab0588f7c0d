% The referring forms of complexity m in any logic, one to an answer set.
%
% Input: a domain of any width (see vocabulary.lp), the constant m, the labelled points,
%   example(Point)                a referring form is true of it
%   counterexample(Point)         a referring form is false of it
% and the logic:
%   root(Sort)                    the sort of a whole description
%   sort_arity(Sort,Arity)        its forms are true of scenes (0), objects (1) or pairs (2)
%   slot(Slot)                    1, 2, … up to the most nodes that a form can have
%   operator(Op,Name,Sort)        the declaration Op makes forms of this sort
%   takes(Op,Index,Sort)          the sort of an argument
%   commutative(Op)               its two arguments are in no order
%   variadic(Op,Sort,Operation)   it is the intersection or union of children of this sort
%   mark(Op,Host)                 it may stand under the variadic operator Host
%   cost(Op,N), cost_each(Op,N)   what it adds, once or for each child but the first
%   constant(Constant,Op)         Op with values for its parameters
% with a rule for holds/2 for each set, and a constraint for each condition.
%
% Output: node(Slot,Constant,Size). The logic's rules read:
%   label(Slot,Constant)          the constant at a node
%   argument(Parent,Index,Slot)   Slot is that child of Parent
%   hosts(Parent,Slot)            Slot is a mark of Parent
%   holds(Slot,Point)             the point is in the value of the subform
%
%   clingo encodings/forms.lp domains/cubes.lp

#include "vocabulary.lp".
#defined example/1.
#defined counterexample/1.
#defined root/1.
#defined sort_arity/2.
#defined operator/3.
#defined takes/3.
#defined commutative/1.
#defined variadic/3.
#defined mark/2.
#defined cost/2.
#defined cost_each/2.

#const m = 5.

wanted_arity(Arity) :- sort_arity(_,Arity).

% ---- A tree -----------------------------------------------------------------

{ span(1,Size) : slot(Size) } = 1 :- root(_).
{ span(Slot,1..Whole-Slot+1) } = 1 :- span(1,Whole), slot(Slot), 1 < Slot, Slot <= Whole.

#include "tree.lp".

argument(Parent,1,Parent+1) :- child(Parent,Parent+1).
argument(Parent,Index+1,Next) :- argument(Parent,Index,Slot), sibling(Parent,Slot,Next), takes(_,Index+1,_).

% ---- A label that fits each node's arity and sort ---------------------------

arity(Op,Count) :- constant(_,Op), not variadic(Op,_,_), Count = #count { Index : takes(Op,Index,_) }.

{ label(Slot,Constant) : constant(Constant,Op), arity(Op,0) } = 1 :- span(Slot,1).
{ label(Slot,Constant) : constant(Constant,Op), arity(Op,1) } = 1 :- child(Slot,Slot+1), not branches(Slot).
{ label(Slot,Constant) : constant(Constant,Op), not arity(Op,0), not arity(Op,1) } = 1 :- branches(Slot).

uses(Slot,Op) :- label(Slot,Constant), constant(Constant,Op).

:- uses(Parent,Op), takes(Op,Index,_), not argument(Parent,Index,_).
:- uses(Parent,Op), arity(Op,Last), argument(Parent,Last,Slot), sibling(Parent,Slot,_).

sort(1,Sort) :- root(Sort).
sort(Slot,Sort) :- uses(Parent,Op), takes(Op,Index,Sort), argument(Parent,Index,Slot).
sort(Slot,Sort) :- uses(Parent,Op), variadic(Op,Sort,_), child(Parent,Slot).

:- sort(Slot,Sort), uses(Slot,Op), not operator(Op,_,Sort), not mark(Op,_).

% A mark stands only under its host, which has at most one.
hosts(Parent,Slot) :- uses(Parent,Host), child(Parent,Slot), uses(Slot,Op), mark(Op,Host).

:- uses(Slot,Op), mark(Op,_), not hosts(_,Slot).
:- slot(Parent), #count { Slot : hosts(Parent,Slot) } > 1.

% ---- Canonical form ---------------------------------------------------------

joins(Parent,Name) :- uses(Parent,Op), variadic(Op,_,_), operator(Op,Name,_).

% Flattening: no child of a variadic operator has that operator's name.
:- joins(Parent,Name), child(Parent,Slot), uses(Slot,Op), operator(Op,Name,_).

adjacent(Left,Right) :- sibling(Parent,Left,Right), joins(Parent,_).
adjacent(Left,Right) :- sibling(Parent,Left,Right), uses(Parent,Op), commutative(Op).

#include "order.lp".

% ---- Complexity -------------------------------------------------------------

charged(Slot,Cost) :- uses(Slot,Op), cost(Op,Cost).
surcharged(Next,Cost) :- uses(Parent,Op), cost_each(Op,Cost), sibling(Parent,_,Next).

:- root(_), #sum { Cost,own,Slot : charged(Slot,Cost); Cost,each,Slot : surcharged(Slot,Cost) } != m.

% ---- The values of variadic operators, to which a mark adds nothing ---------

in_some(Parent,Point) :- child(Parent,Slot), holds(Slot,Point).
out_of_some(Parent,Point) :-
    child(Parent,Slot), not hosts(Parent,Slot), point(_,Point), not holds(Slot,Point).

holds(Slot,Point) :- uses(Slot,Op), variadic(Op,_,union), in_some(Slot,Point).
holds(Slot,Point) :-
    uses(Slot,Op), variadic(Op,Sort,intersection), sort_arity(Sort,Arity), point(Arity,Point),
    not out_of_some(Slot,Point).

% ---- Reference --------------------------------------------------------------

:- example(Point), not holds(1,Point).
:- counterexample(Point), holds(1,Point).

#show.
#show node(Slot,Constant,Size) : label(Slot,Constant), span(Slot,Size), fits(Constant,Size).

% Reading an answer set takes time for each atom that could be shown, so keep them few.
fits(Constant,1) :- constant(Constant,Op), arity(Op,0).
fits(Constant,Size) :- constant(Constant,Op), not arity(Op,0), slot(Size), Size > 1.
