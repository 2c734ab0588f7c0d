% The forms of models.lp that have no part which plainly does nothing.
%
% Input and output are those of models.lp. Each ban below names a pruning that keeps the
% value of every node above it, and so keeps the form referring. No irredundant form is
% lost, and so no shortest one. Some redundant forms remain: see docs/encodings.md.
%
%   clingo encodings/lean.lp domains/cubes.lp -c m=5 0

#include "models.lp".

% A cardinality can be deleted. With none left, no pruning can break felicity rule 3.
without(card).

% ¬¬P becomes P, and so does equal(x, ι P) under any determiner.
:- label(Slot,neg), label(Slot+1,neg).
:- label(Slot,rel(equal)), is_determiner(Slot+1).

% A child of an unordered operator can be deleted, unless it alone decides some object.
decides(Parent,Slot,X) :- child(Parent,Slot), label(Parent,and), object(X), not holds(Slot,X).
decides(Parent,Slot,X) :- child(Parent,Slot), label(Parent,(or;union)), holds(Slot,X).

decided_before(Parent,Next,X) :- sibling(Parent,Slot,Next), decides(Parent,Slot,X).
decided_before(Parent,Next,X) :- sibling(Parent,Slot,Next), decided_before(Parent,Slot,X).
decided_after(Parent,Slot,X) :- sibling(Parent,Slot,Next), decides(Parent,Next,X).
decided_after(Parent,Slot,X) :- sibling(Parent,Slot,Next), decided_after(Parent,Next,X).

matters(Slot) :-
    decides(Parent,Slot,X), not decided_before(Parent,Slot,X), not decided_after(Parent,Slot,X).

:- child(Parent,Slot), label(Parent,Constant), unordered(Constant), not matters(Slot).

% A difference that removes nothing becomes its first operand.
removes(Slot) :- label(Slot,minus), holds(Slot+1,X), in_later(Slot,X).

:- label(Slot,minus), not removes(Slot).
