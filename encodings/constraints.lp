% What a user's own constraints see of forms.lp, in any logic.
%
% Each atom of the user's rules is wrapped in user/1, so that no predicate of theirs can be taken for
% one of ours. The domain's facts are wrapped likewise.
%
% Input: that of forms.lp, and
%   written(Constant,Term)        a constant, with its operator and labels as the user writes them
%   written_point(Point,Term)     likewise, a point
%   written_sort(Sort,Term,Type)  and a sort. Sorts that share a declaration have one Type
%
% Output: user(Atom), for each predicate that docs/encodings.md lists.
%
%   clingo encodings/constraints.lp domains/cubes.lp

#include "forms.lp".
#defined written/2.
#defined written_point/2.
#defined written_sort/3.

user(slot(Slot)) :- span(Slot,_).
user(span(Slot,Size)) :- span(Slot,Size).
user(child(Parent,Slot)) :- child(Parent,Slot).
user(sibling(Parent,Slot,Next)) :- sibling(Parent,Slot,Next).
user(below(Ancestor,Slot)) :- below(Ancestor,Slot).

user(label(Slot,Term)) :- label(Slot,Constant), written(Constant,Term).
user(node(Slot,Term,Size)) :- user(label(Slot,Term)), span(Slot,Size).

user(slot_sort(Slot,Term)) :- sort(Slot,Sort), written_sort(Sort,Term,_).
user(type(Slot,Type)) :- sort(Slot,Sort), written_sort(Sort,_,Type).
user(slot_type(Slot,Type)) :- user(type(Slot,Type)).

user(holds(Slot,Term)) :- holds(Slot,Point), written_point(Point,Term).
% A mark leaves its host's value as it is, so in an intersection it holds of everything.
user(holds(Slot,Term)) :-
    hosts(Parent,Slot), uses(Parent,Op), variadic(Op,Sort,intersection), sort_arity(Sort,Arity),
    point(Arity,Point), written_point(Point,Term).

% A choice among the user's own atoms must not repeat a form.
#project label/2.
#project span/2.
