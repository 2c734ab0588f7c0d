% The shape of a form: a tree whose nodes are slots, in preorder.
%
% Input:
%   slot(Slot)                1, 2, … up to the most nodes that a form can have
%   span(1,Size)              the number of nodes in this one
%
% Output, for each such tree:
%   span(Slot,Size)           the number of nodes in the subtree at Slot
%   child(Parent,Slot), sibling(Parent,Slot,Next), below(Ancestor,Slot)
%   branches(Slot)            it has two children or more
%
%   clingo encodings/tree.lp <(echo "slot(1..4). span(1,4).") 0

#defined slot/1.

{ span(Slot,1..Whole-Slot+1) } = 1 :- span(1,Whole), slot(Slot), 1 < Slot, Slot <= Whole.

% The first child follows its parent, and each further child the subtree before it.
child(Parent,Parent+1) :- span(Parent,Size), Size > 1.
child(Parent,Next) :- sibling(Parent,_,Next).

sibling(Parent,Slot,Slot+Size) :-
    child(Parent,Slot), span(Slot,Size), span(Parent,Whole), Slot+Size < Parent+Whole.

below(Ancestor,Ancestor+1..Ancestor+Size-1) :- span(Ancestor,Size).

% A subtree ends inside its parent's.
:- child(Parent,Slot), span(Slot,Size), span(Parent,Whole), Slot+Size > Parent+Whole.

branches(Parent) :- sibling(Parent,_,_).
