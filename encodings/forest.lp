% Every referring form of some complexities at once, as a packed forest, for any logic.
%
% A node is a triple Kind,Size,Value and stands for all felicitous forms of that kind,
% complexity and value. Kinds refine the logic's sorts just enough to decide flattening and
% felicity: see refasp/core/forest/kinds.py. Kinds and operators are numbers. A value is a bit
% mask, and clingo writes `&` for and, `?` for or, `^` for exclusive or, and `~` for not.
%
% Input: that of masks.lp, the constant m, and
%   complexity(Size)                   one that is wanted, up to m
% and the logic as facts:
%   root(Kind)                         the kind of a whole description
%   includes(Kind,Subkind)             every form of Subkind is one of Kind
%   operator(Op,Arity,Cost)            an operator whose children are in order
%   argument(Op,Index,Kind)
%   variant(Op,Other,Bit)              Other is Op, but perhaps for its sorts and condition
%   makes(Op,Bits,Kind)                the kind of a form, by the variants that allow it
%   plain(Op)                          it is pointwise, and no variant has a condition
%   bag(Kind,Op,Item,Items,Each)       the children of an unordered operator, each of which
%                                      but the first adds Each to the size
%   joins(Op,Operation)                Op is variadic: an intersection or a union
%   wraps(Kind,Op,Bag,Cost)            the unordered operator over its children
%   mark(Kind,Op,Items,Cost)           the same, with the mark Op among them
%
% Output: the one answer set is the forest. Each atom below is one way to build the node in its
% first three places. A Head is op(Op,Label), or `none`.
%   top(Kind,Size,Value)                                     the node is a root
%   apply(Kind,Size,Value, Head, ChildKind,ChildSize,ChildValue)
%   pair(Kind,Size,Value, Head, LeftSize,LeftValue,RightValue)
%   branch(Kind,Size,Value, Head, Children)                  a list such as (nil,Size,Value)
%
% Grounding does all the work, and nothing is searched. The caller grounds base with meaning(0),
% then plan; then for each size k, ask(k) with meaning(k), and grow(k); and last of all, back.
% Plain clingo grounds only the base:
%
%   clingo encodings/forest.lp domains/cubes.lp

#include "masks.lp".
#defined complexity/1.
#defined root/1.
#defined includes/2.
#defined argument/3.
#defined variant/3.
#defined makes/3.
#defined plain/1.
#defined bag/5.
#defined joins/2.
#defined wraps/4.
#defined mark/4.

% Later parts derive these. Plain clingo grounds none of those parts, and would report them.
#defined paired/3.    #defined operands/6.  #defined passes/4.  #defined part/5.
#defined branching/3. #defined chosen/6.    #defined grown/5.   #defined step/6.
#defined pending/3.   #defined top/3.       #defined apply/7.   #defined pair/7.
#defined branch/5.

#const m = 5.

#program plan.

% ---- Truth functions, on all points at once ---------------------------------

% Each point takes its answer from the corner that its own membership picks.
line(Op,Label,At0,At1) :-
    pointwise(Op,1), everything(Op,All), result(0,Op,Label,(nil,0),At0), result(0,Op,Label,(nil,All),At1).
square(Op,Label,(At00,At01,At10,At11)) :-
    result(0,Op,Label,((nil,0),0),At00), result(0,Op,Label,((nil,0),All),At01),
    result(0,Op,Label,((nil,All),0),At10), result(0,Op,Label,((nil,All),All),At11),
    everything(Op,All), pointwise(Op,2).

% A pair joins two nodes by a truth function.
operands(Kind,none,(0,0,0,All), Item,Items,Each) :-
    bag(Kind,Op,Item,Items,Each), joins(Op,intersection), everything(Op,All).
operands(Kind,none,(0,All,All,All), Item,Items,Each) :-
    bag(Kind,Op,Item,Items,Each), joins(Op,union), everything(Op,All).
operands(Kind,none,Table, Item,Items,Each) :- bag(Kind,Op,Item,Items,Each), square(Op,Label,Table).
operands(Kind,op(Op,Label),Table, Left,Right,Cost) :-
    paired(Op,Kind,Cost), square(Op,Label,Table), argument(Op,1,Left), argument(Op,2,Right).

paired(Op,Kind,Cost) :-
    operator(Op,2,Cost), plain(Op), Bits = #sum { Bit : variant(Op,_,Bit) }, makes(Op,Bits,Kind).
branching(Op,Arity,Cost) :- operator(Op,Arity,Cost), Arity != 1, not paired(Op,_,_).

% Every bag has an item of at most half its size, so taking that one first loses nothing. A bag
% may still be built in several orders: whoever reads the forest keeps the one whose first item
% is least.
split(Kind,Head,Size,Left,Size-Cost-Left) :-
    operands(Kind,Head,_,_,_,Cost), Size = 1..m, Left = 1..Size-Cost-1, Head != none.
split(Kind,none,Size,Left,Size-Each-Left) :- bag(Kind,_,_,_,Each), Size = 1..m, Left = 1..(Size-Each)/2.

% An edge that passes its child's value on unchanged.
passes(Kind,none,Subkind,0) :- includes(Kind,Subkind).
passes(Kind,op(Op,Label),Bag,Cost) :- wraps(Kind,Op,Bag,Cost), labels(Op,Label).

% ---- Which kinds and sizes can take part, whatever their values -------------

possible(Kind,Cost) :- operator(Op,0,Cost), makes(Op,_,Kind), labels(Op,_).
possible(Kind,Size) :- part(Kind,Size,_,_,_).

% part(Kind,Size, ChildKind,ChildSize, Effect), where the value is kept or changed.
part(Kind,Size+Cost, Child,Size, kept) :- passes(Kind,_,Child,Cost), possible(Child,Size), Size+Cost <= m.
part(Kind,Size+Cost, Items,Size, kept) :- mark(Kind,_,Items,Cost), possible(Items,Size), Size+Cost <= m.
part(Kind,Size+Cost, Child,Size, Effect) :-
    operator(Op,1,Cost), makes(Op,_,Kind), argument(Op,1,Child), effect(Op,Effect),
    possible(Child,Size), Size+Cost <= m.
part(Kind,Size, Child,ChildSize, changed) :-
    split(Kind,Head,Size,Left,Right), operands(Kind,Head,_,LeftKind,RightKind,_),
    possible(LeftKind,Left), possible(RightKind,Right),
    (Child,ChildSize) = ((LeftKind,Left);(RightKind,Right)).
% Each of the other children has a size of at least 1.
part(Kind,Size, Child,ChildSize, changed) :-
    branching(Op,Arity,Cost), makes(Op,_,Kind), argument(Op,_,Child),
    possible(Child,ChildSize), Size = ChildSize+Cost+Arity-1..m.

keeps(Op,Label) :- line(Op,Label,0,All), everything(Op,All).
effect(Op,kept) :- keeps(Op,_).
effect(Op,changed) :- operator(Op,1,_), labels(Op,Label), not keeps(Op,Label).

reached(Kind,Size) :- root(Kind), complexity(Size).
reached(Child,ChildSize) :- reached(Kind,Size), part(Kind,Size,Child,ChildSize,_).

% Near the root, every node has the root's value. The largest nodes are the costly ones to
% derive, so only those that are open to other values are derived.
open(Kind,Size) :- root(Kind), complexity(Size), not goal(_).
open(Child,ChildSize) :- reached(Kind,Size), part(Kind,Size,Child,ChildSize,changed).
open(Child,ChildSize) :- open(Kind,Size), part(Kind,Size,Child,ChildSize,_).

% The rest are assumed to have forms. Where one has none, the backward pass gives it no edges.
node(Kind,Size,Goal) :- reached(Kind,Size), not open(Kind,Size), goal(Goal).

used(Op,Size) :- makes(Op,_,Kind), reached(Kind,Size).

#program ask(k).

% ---- What the forms of size k need to know of the logic's formulas ----------

fresh(k,Op,Value) :-
    operator(Op,1,Cost), used(Op,k), argument(Op,1,Child), node(Child,k-Cost,Value), not known(Op,Value).
fresh(k,Op,Value) :-
    mark(Kind,Op,Items,Cost), reached(Kind,k), node(Items,k-Cost,Value), not known(Op,Value).
asked(k,Op,(nil,Value)) :- fresh(k,Op,Value).

% The first Index children of an operator, and the size that they leave for the others.
chosen(k,Op,0,k-Cost,nil,nil) :- branching(Op,_,Cost), used(Op,k).
chosen(k,Op,Index+1,Left-Size,(Children,Size,Value),(Arguments,Value)) :-
    chosen(k,Op,Index,Left,Children,Arguments), argument(Op,Index+1,Child), argument(Op,Index+2,_),
    Size = 1..Left-1, node(Child,Size,Value).
children(k,Op,(Children,Left,Value),(Arguments,Value)) :-
    chosen(k,Op,Arity-1,Left,Children,Arguments), branching(Op,Arity,_), argument(Op,Arity,Child),
    node(Child,Left,Value).
children(k,Op,nil,nil) :- chosen(k,Op,0,0,_,_), branching(Op,0,_).
asked(k,Op,Arguments) :- children(k,Op,_,Arguments).

#program grow(k).

% ---- Forward: which nodes of size k have forms ------------------------------

known(Op,Value) :- fresh(k,Op,Value).
seen(Arity,Set) :- unseen(k,Arity,Set).

result(k,Op,Label,(nil,A),Inside ? Outside) :-
    fresh(k,Op,A), line(Op,Label,At0,At1), Inside = A & At1, Outside = ~A & At0.
result(k,Op,Label,((nil,A),B),Inside ? Outside) :-
    asked(k,Op,((nil,A),B)), square(Op,Label,(At00,At01,At10,At11)),
    Inside = A & ((At11 & B) ? (At10 & ~B)),
    Outside = ~A & ((At01 & B) ? (At00 & ~B)).

outcome(k,Op,Label,Arguments,Kind,Value) :-
    result(k,Op,Label,Arguments,Value),
    Bits = #sum { Bit : variant(Op,Other,Bit), felicitous(Other,Label,Arguments) },
    makes(Op,Bits,Kind).

% step(Head, Kind,Value, ChildKind,ChildValue, Cost), for the values that occur.
step(op(Op,Label), Kind,Value, Child,ChildValue, Cost) :-
    outcome(k,Op,Label,(nil,ChildValue),Kind,Value), operator(Op,1,Cost), argument(Op,1,Child).
step(op(Op,Label), Kind,Value, Items,Value, Cost) :-
    fresh(k,Op,Value), mark(Kind,Op,Items,Cost), felicitous(Op,Label,(nil,Value)).
grown(Kind,k,Value, op(Op,Label), Children) :-
    children(k,Op,Children,Arguments), outcome(k,Op,Label,Arguments,Kind,Value).

% With its left operand fixed, a truth function flips some bits of a base as the right operand
% does. Naming this half of the join makes the grounder look the right operand up.
half(Kind,k, Base,Free, RightKind,Right) :-
    open(Kind,k), split(Kind,Head,k,Left,Right),
    operands(Kind,Head,(At00,At01,At10,At11),LeftKind,RightKind,_), node(LeftKind,Left,A),
    Base = (At10 & A) ? (At00 & ~A), Free = Base ^ ((At11 & A) ? (At01 & ~A)).

node(Kind,k,Base ^ (Free & B)) :- half(Kind,k, Base,Free, RightKind,Right), node(RightKind,Right,B).
node(Kind,k,Value) :- open(Kind,k), grown(Kind,k,Value,_,_).
node(Kind,k,Value) :- open(Kind,k), step(_, Kind,Value, Child,ChildValue, Cost), node(Child,k-Cost,ChildValue).
node(Kind,k,Value) :- open(Kind,k), passes(Kind,_,Child,Cost), node(Child,k-Cost,Value).

#program back.

% ---- Backward: the edges that serve the roots -------------------------------

% A value fits if it includes every example and no counterexample.
top(Kind,Size,Value) :-
    root(Kind), complexity(Size), node(Kind,Size,Value), required(Target), forbidden(Others),
    Value & Target = Target, Value & Others = 0.

needed(Kind,Size,Value) :- top(Kind,Size,Value).
needed(Child,Size,Value) :- apply(_,_,_, _, Child,Size,Value).
needed(LeftKind,Left,A) :- pair(Kind,_,_, Head, Left,A,_), operands(Kind,Head,_,LeftKind,_,_).
needed(RightKind,Size-Cost-Left,B) :-
    pair(Kind,Size,_, Head, Left,_,B), operands(Kind,Head,_,_,RightKind,Cost).
needed(Child,Size,Value) :- pending(Op,Index,(_,Size,Value)), argument(Op,Index,Child).

pending(Op,Arity,Children) :- branch(_,_,_, op(Op,_), Children), operator(Op,Arity,_).
pending(Op,Index-1,Rest) :- pending(Op,Index,(Rest,_,_)).

% `not not` makes the grounder test a node once it is known, and never loop over nodes.
apply(Kind,Size,Value, Head, Child,Size-Cost,Value) :-
    needed(Kind,Size,Value), passes(Kind,Head,Child,Cost), not not node(Child,Size-Cost,Value).
apply(Kind,Size,Value, Head, Child,Size-Cost,ChildValue) :-
    needed(Kind,Size,Value), step(Head, Kind,Value, Child,ChildValue, Cost),
    not not node(Child,Size-Cost,ChildValue).

branch(Kind,Size,Value, Head, Children) :- needed(Kind,Size,Value), grown(Kind,Size,Value, Head, Children).

wanted(Kind,Size,Value, Head,Table, LeftKind,Left, RightKind,Right) :-
    needed(Kind,Size,Value), operands(Kind,Head,Table,LeftKind,RightKind,_), split(Kind,Head,Size,Left,Right).
% A left operand will do if its base differs from the value only where the right one can flip it.
opening(Kind,Size,Value, Head, Left,A, Free,Value ^ Base, RightKind,Right) :-
    wanted(Kind,Size,Value, Head,(At00,At01,At10,At11), LeftKind,Left, RightKind,Right),
    node(LeftKind,Left,A),
    Base = (At10 & A) ? (At00 & ~A), Free = Base ^ ((At11 & A) ? (At01 & ~A)),
    (Value ^ Base) & ~Free = 0.
pair(Kind,Size,Value, Head, Left,A,B) :-
    opening(Kind,Size,Value, Head, Left,A, Free,Flips, RightKind,Right),
    node(RightKind,Right,B),
    B & Free = Flips.

#show top/3.
#show apply/7.
#show pair/7.
#show branch/5.

#program base.
