% One arrangement of unordered children.
%
% Adjacent children of an unordered operator ascend: by size, then slot by slot, by
% span and then label. That order is total on trees, so exactly one arrangement of the
% children ascends. Equal children may be adjacent, so repeats are kept.
%
% Input: a tree (see tree.lp), and
%   constant(Constant,_)      what may label a node
%   label(Slot,Constant)      what does
%   adjacent(Left,Right)      these are neighbours under an unordered operator
%
%   clingo encodings/order.lp

#defined slot/1.
#defined span/2.
#defined constant/2.
#defined label/2.
#defined adjacent/2.

% Left is Right-Left slots long. The two subtrees agree before this offset.
tied(Left,Right,0) :- adjacent(Left,Right).
tied(Left,Right,Offset+1) :-
    tied(Left,Right,Offset), Offset+1 < Right-Left, slot(Right+Offset+1),
    not precedes(Left+Offset,Right+Offset).

:- tied(Left,Right,Offset), precedes(Right+Offset,Left+Offset).

% Comparing ranks through a chain grounds in linear, not quadratic, size.
rank(Constant,Rank) :- constant(Constant,_), Rank = #count { Other : constant(Other,_), Other < Constant }.

rank_above(Slot,Rank-1) :- label(Slot,Constant), rank(Constant,Rank), Rank > 0.
rank_above(Slot,Rank-1) :- rank_above(Slot,Rank), Rank > 0.

precedes(Slot,Other) :- span(Slot,Size), span(Other,Greater), Size < Greater, Slot != Other.
precedes(Slot,Other) :- same_span(Slot,Other), label(Slot,Constant), rank(Constant,Rank), rank_above(Other,Rank).

same_span(Slot,Other) :- span(Slot,Size), span(Other,Size), Slot != Other.
