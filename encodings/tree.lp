% The shape of a form: a tree whose nodes are slots, in preorder.
%
% Input, as a guess:
%   span(Slot,Size)           the number of nodes in the subtree at Slot
%
% Output, where the guess is a tree:
%   child(Parent,Slot), sibling(Parent,Slot,Next), below(Ancestor,Slot)
%   branches(Slot)            it has two children or more
%
%   clingo encodings/tree.lp <(echo "span(1,3). span(2..3,1).")

#defined span/2.

% The first child follows its parent, and each further child the subtree before it.
child(Parent,Parent+1) :- span(Parent,Size), Size > 1.
child(Parent,Next) :- sibling(Parent,_,Next).

sibling(Parent,Slot,Slot+Size) :-
    child(Parent,Slot), span(Slot,Size), span(Parent,Whole), Slot+Size < Parent+Whole.

below(Ancestor,Ancestor+1..Ancestor+Size-1) :- span(Ancestor,Size).

% A subtree ends inside its parent's.
:- child(Parent,Slot), span(Slot,Size), span(Parent,Whole), Slot+Size > Parent+Whole.

branches(Parent) :- sibling(Parent,_,_).
