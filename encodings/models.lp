% The referring forms of complexity m under genx, one to an answer set.
%
% Input: a scene of any width (see scene.lp), without/1 (see grammar.lp) and the
% constant m.
%
% Output: the slots 1..m are the nodes of the canonical tree, in preorder.
%   node(Slot,Constant,Size)  the constant there, and the complexity of its subform
% Not shown, but there for your own constraints:
%   label(Slot,Constant)      the constant alone
%   span(Slot,Size)           the complexity alone
%   child(Parent,Slot)        Slot is a child of Parent
%   below(Ancestor,Slot)      Slot is anywhere under Ancestor
%   slot_type(Slot,Type)      the subform has type p or e
%   holds(Slot,X)             X is in the value of the subform
%
%   clingo encodings/models.lp domains/cubes.lp -c m=5 0

#include "grammar.lp".
#include "clashes.lp".

#const m = 5.

slot(1..m).

% ---- A tree -----------------------------------------------------------------

span(1,m).
{ span(Slot,1..m-Slot+1) } = 1 :- slot(Slot), Slot > 1.

#include "tree.lp".

% ---- A label that fits each node's arity and type ---------------------------

{ label(Slot,Constant) : leaf(Constant) } = 1 :- span(Slot,1).
{ label(Slot,Constant) : unary(Constant,_,_) } = 1 :- child(Slot,Slot+1), not branches(Slot).
{ label(Slot,Constant) : binary(Constant,_,_) } = 1 :- branches(Slot).

signature(Constant,ArgumentType,Type) :- unary(Constant,ArgumentType,Type).
signature(Constant,ArgumentType,Type) :- binary(Constant,ArgumentType,Type).

slot_type(Slot,p) :- span(Slot,1).
slot_type(Slot,Type) :- label(Slot,Constant), signature(Constant,_,Type).

takes(Slot,Type) :- label(Slot,Constant), signature(Constant,Type,_).

:- child(Parent,Slot), takes(Parent,Type), not slot_type(Slot,Type).
% Only an unordered operator has a third child.
:- label(Parent,minus), sibling(Parent,Slot,_), Slot > Parent+1.

% ---- Canonical form ---------------------------------------------------------

% Flattening: no child has its parent's operator.
:- child(Parent,Slot), label(Parent,Constant), label(Slot,Constant), unordered(Constant).

% The children of every operator but `minus` are in no order, so they must ascend.
adjacent(Left,Right) :- sibling(Parent,Left,Right), not label(Parent,minus).

#include "order.lp".

% ---- Values -----------------------------------------------------------------

is_card(Slot) :- label(Slot,card(_)).
is_determiner(Slot) :- label(Slot,Constant), unary(Constant,p,e).

in_some(Parent,X) :- child(Parent,Slot), holds(Slot,X).
out_of_some(Parent,X) :- child(Parent,Slot), object(X), not holds(Slot,X).
in_later(Parent,X) :- sibling(Parent,Parent+1,Slot), holds(Slot,X).

holds(Slot,X) :- label(Slot,object), object(X).
holds(Slot,X) :- is_card(Slot), object(X).
holds(Slot,X) :- label(Slot,is(Attribute,Value)), attr(X,Attribute,Value).
holds(Slot,X) :- label(Slot,neg), object(X), not holds(Slot+1,X).
holds(Slot,X) :- label(Slot,and), object(X), not out_of_some(Slot,X).
holds(Slot,X) :- label(Slot,(or;union)), in_some(Slot,X).
holds(Slot,X) :- label(Slot,minus), holds(Slot+1,X), not in_later(Slot,X).
holds(Slot,X) :- label(Slot,rel(equal)), holds(Slot+1,X).
holds(Slot,X) :- label(Slot,rel(Relation)), rel(Relation,X,Y), holds(Slot+1,Y).
holds(Slot,X) :- is_determiner(Slot), holds(Slot+1,X).

% ---- Felicity ---------------------------------------------------------------

% Rule 1: a determiner's argument is not empty.
:- is_determiner(Slot), not holds(Slot,_).

% Rule 2: an `a` has one member, unless it is under a relation, perhaps through a union.
landmark(Slot+1) :- label(Slot,rel(_)).
landmark(Slot) :- landmark(Parent), label(Parent,union), child(Parent,Slot).

:- label(Slot,a), not landmark(Slot), #count { X : holds(Slot,X) } > 1.

% Rule 3: a cardinality is the only one in its conjunction, and counts its members.
states(Parent,Count) :- child(Parent,Slot), label(Slot,card(Count)).

:- child(Parent,Slot), is_card(Slot), not label(Parent,and).
:- slot(Parent), #count { Slot : child(Parent,Slot), is_card(Slot) } > 1.
:- states(Parent,Count), #count { X : holds(Parent,X) } != Count.

% ---- Reference --------------------------------------------------------------

:- not slot_type(1,e).
:- target(X), not holds(1,X).
:- holds(1,X), not target(X), not unlabelled(X).

% Reading an answer set takes time for each atom that could be shown, so keep them few.
node(Slot,Constant,1) :- label(Slot,Constant), leaf(Constant).
node(Slot,Constant,Size) :- label(Slot,Constant), not leaf(Constant), span(Slot,Size).

#show node/3.
