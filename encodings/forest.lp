% Every referring form of complexity m at once, as a packed forest.
%
% Input: a scene of at most 30 objects (see scene.lp), without/1 (see grammar.lp)
% and the constant m.
%
% Output: the one answer set is the forest. A node is a triple Sort,Size,Value and
% stands for all felicitous forms of that sort, complexity and value. The root is
% e,m,Goal. Each atom below is one way to build the node in its first three places.
%   leaf(Sort,Size,Value, Constant)
%   subsort(Sort,Size,Value, Subsort)
%   apply(Sort,Size,Value, Constant, ChildSort,ChildValue)
%   counted(Sort,Size,Value, Count)                         card(Count) and items(and)
%   pair(Sort,Size,Value, LeftSize,LeftValue,RightValue)    see operands/4
% The program is stratified, so grounding does all the work and nothing is searched.
%
%   clingo encodings/forest.lp domains/cubes.lp -c m=5

#include "masks.lp".  % and through it, grammar.lp

#const m = 5.

% ---- Sorts ------------------------------------------------------------------
%
% Sorts refine the two types just enough to decide flattening and felicity.
%   plain        a p headed by neither `and` nor `or`
%   term         an e that is not a union
%   some         an `a` with several members
%   loose        a union whose children may be of sort `some`
%   landmark     an e that may stand under a relation (felicity rule 2)
%   item(Sort)   one child of an and, or, union or loose
%   bag(Sort)    two or more of them; its size is the sum of theirs
%   items(Sort)  one or more of them

operator(Constant,Constant) :- binary(Constant,_,_), unordered(Constant).
operator(loose,union) :- operator(union,union).

includes(p, (plain;and;or)).
includes(e, (term;union)).
includes(landmark, (term;some;loose)).
% Flattening: no child has its parent's operator.
includes(item(and), (plain;or)).
includes(item(or), (plain;and)).
includes(item(union), term).
includes(item(loose), (term;some)).
includes(items(Sort), (item(Sort);bag(Sort))) :- operator(Sort,_).

% A pair joins two nodes with one of three set operations.
operands(bag(and), meet, item(and), items(and)) :- operator(and,_).
operands(bag(Sort), join, item(Sort), items(Sort)) :- operator(Sort,_), Sort != and.
operands(term, difference, e, e) :- binary(minus,e,e).

% Every bag has an item of at most half its size, so taking that one first loses
% nothing. A bag may still be built in several orders: whoever reads the forest keeps
% the order whose first item is least.
split(bag(Sort),Size,Left,Size-Left) :- operator(Sort,_), Size = 2..m, Left = 1..Size/2.
split(term,Size,Left,Size-1-Left) :- Size = 5..m, Left = 2..Size-3.

% ---- One-place constants ----------------------------------------------------
%
% step(Constant, Sort,Value, ChildSort,ChildValue), for the values that occur.

occurs(Sort,Value) :- node(Sort,_,Value).
landmark_value(Value) :- occurs(landmark,Value).

% Felicity rule 1: a determiner's argument is not empty.
step(Determiner, term,Value, p,Value) :-
    unary(Determiner,p,e), Determiner != a, occurs(p,Value), Value != 0.
% Felicity rule 2: only a landmark may hold an `a` with several members.
step(a, term,Value, p,Value) :- unary(a,p,e), occurs(p,Value), singleton(Value).
step(a, some,Value, p,Value) :- unary(a,p,e), occurs(p,Value), Value != 0, not singleton(Value).

step(neg, plain,All^Value, p,Value) :- unary(neg,p,p), occurs(p,Value), extension(object,All).
step(rel(Relation), plain,Image, landmark,Value) :-
    unary(rel(Relation),e,p), image(Relation,Value,Image).
step(Constant, Sort,Value, bag(Sort),Value) :- operator(Sort,Constant), occurs(bag(Sort),Value).

% ---- Forward: which nodes have forms ----------------------------------------

% Near the root, every node has the root's value. The largest nodes are the costly
% ones to derive, so above a horizon that value alone is assumed to have forms.
% Where it has none, the backward pass leaves a node without edges.
horizon((p;plain;and;or;e;term;union;some;loose;landmark), m-2).
horizon((item(Sort);items(Sort);bag(Sort)), m-3) :- operator(Sort,_).

derived(Sort,1..Horizon) :- horizon(Sort,Horizon).

node(Sort,Size,Goal) :- horizon(Sort,Horizon), goal(Goal), Size = 1..m, Size > Horizon.
node(plain,1,Value) :- leaf(Constant), extension(Constant,Value).
node(Sort,Size,Value) :- includes(Sort,Subsort), node(Subsort,Size,Value), derived(Sort,Size).
node(Sort,Size+1,Value) :-
    node(ChildSort,Size,ChildValue),
    step(_, Sort,Value, ChildSort,ChildValue),
    derived(Sort,Size+1).
% Felicity rule 3: a conjunction that is not empty takes one cardinality, its own.
node(and,Size+2,Value) :- leaf(card(1)), node(items(and),Size,Value), Value != 0, derived(and,Size+2).

% The left operand, with the sort and size of the right one. Naming this half of the
% join makes the grounder look the right operand up, instead of trying all nodes.
half(Operation, Sort,Size, LeftValue, RightSort,Right) :-
    operands(Sort,Operation,LeftSort,RightSort),
    split(Sort,Size,Left,Right),
    derived(Sort,Size),
    node(LeftSort,Left,LeftValue).

node(Sort,Size,LeftValue & RightValue) :-
    half(meet, Sort,Size, LeftValue, RightSort,Right), node(RightSort,Right,RightValue).
node(Sort,Size,LeftValue ? RightValue) :-
    half(join, Sort,Size, LeftValue, RightSort,Right), node(RightSort,Right,RightValue).
node(Sort,Size,LeftValue & ~RightValue) :-
    half(difference, Sort,Size, LeftValue, RightSort,Right), node(RightSort,Right,RightValue).

% ---- Backward: the edges that serve the root --------------------------------

needed(e,m,Goal) :- goal(Goal), not error(_).
needed(Subsort,Size,Value) :- subsort(_,Size,Value, Subsort).
needed(ChildSort,Size-1,ChildValue) :- apply(_,Size,_, _, ChildSort,ChildValue).
needed(items(and),Size-2,Value) :- countable(Size,Value).
needed(LeftSort,Left,LeftValue) :- pair(Sort,_,_, Left,LeftValue,_), operands(Sort,_,LeftSort,_).
needed(RightSort,Right,RightValue) :-
    pair(Sort,Size,_, Left,_,RightValue), operands(Sort,_,_,RightSort), split(Sort,Size,Left,Right).

leaf(plain,1,Value, Constant) :- needed(plain,1,Value), leaf(Constant), extension(Constant,Value).

% `not not` makes the grounder test a node once it is known, and never loop over nodes.
subsort(Sort,Size,Value, Subsort) :-
    needed(Sort,Size,Value), includes(Sort,Subsort), not not node(Subsort,Size,Value).

apply(Sort,Size,Value, Constant, ChildSort,ChildValue) :-
    needed(Sort,Size,Value),
    step(Constant, Sort,Value, ChildSort,ChildValue),
    not not node(ChildSort,Size-1,ChildValue).

countable(Size,Value) :-
    needed(and,Size,Value), leaf(card(1)), Value != 0, not not node(items(and),Size-2,Value).
counted(and,Size,Value, Count) :-
    countable(Size,Value),
    Count = #sum { Weight,X : weight(X,Weight), bit(X,Bit), Value & Bit != 0 }.

% A left operand must contain an intersection or a difference, and lie inside a union.
wanted(Operation, Sort,Size,Value, LeftSort,Left, RightSort,Right) :-
    needed(Sort,Size,Value), operands(Sort,Operation,LeftSort,RightSort), split(Sort,Size,Left,Right).
opening(Operation, Sort,Size,Value, Left,LeftValue, RightSort,Right) :-
    wanted(Operation, Sort,Size,Value, LeftSort,Left, RightSort,Right),
    node(LeftSort,Left,LeftValue),
    Operation != join, LeftValue & Value = Value.
opening(join, Sort,Size,Value, Left,LeftValue, RightSort,Right) :-
    wanted(join, Sort,Size,Value, LeftSort,Left, RightSort,Right),
    node(LeftSort,Left,LeftValue),
    LeftValue ? Value = Value.

pair(Sort,Size,Value, Left,LeftValue,RightValue) :-
    opening(meet, Sort,Size,Value, Left,LeftValue, RightSort,Right),
    node(RightSort,Right,RightValue),
    LeftValue & RightValue = Value.
pair(Sort,Size,Value, Left,LeftValue,RightValue) :-
    opening(join, Sort,Size,Value, Left,LeftValue, RightSort,Right),
    node(RightSort,Right,RightValue),
    LeftValue ? RightValue = Value.
pair(Sort,Size,Value, Left,LeftValue,RightValue) :-
    opening(difference, Sort,Size,Value, Left,LeftValue, RightSort,Right),
    node(RightSort,Right,RightValue),
    LeftValue & ~RightValue = Value.

#show error/1.
#show leaf/4.
#show subsort/4.
#show apply/6.
#show counted/4.
#show pair/6.
