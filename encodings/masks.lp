% Sets of objects as bit masks, for forest.lp.
%
% Input: a scene of at most 30 objects (see scene.lp), and
%   landmark_value(Set)       a set whose images are wanted
%
% Output, in the one answer set:
%   bit(X,Set)                Set is {X}
%   goal(Set)                 Set is the target
%   extension(Leaf,Set)       Set is the value of `object` or of a property
%   singleton(Set)            Set has exactly one member, counting copies
%   image(Relation,Set,Image) Image holds the objects related to some member of Set
%
%   clingo encodings/masks.lp domains/cubes.lp

#include "grammar.lp".
#defined landmark_value/1.

% clingo's integers have 32 bits and wrap in silence, so refuse a wider scene.
error("a forest takes at most 30 objects: use models.lp") :- #count { X : object(X) } > 30.

bit(X,2**Before) :- object(X), Before = #count { Y : object(Y), Y < X }, not error(_).

goal(Set) :- Set = #sum { Bit : bit(X,Bit), target(X) }.

extension(object,Set) :- Set = #sum { Bit : bit(_,Bit) }.
extension(is(Attribute,Value),Set) :-
    property(Attribute,Value),
    Set = #sum { Bit : bit(X,Bit), attr(X,Attribute,Value) }.

singleton(Bit) :- bit(X,Bit), weight(X,1).

% ---- Images -----------------------------------------------------------------

% The Index-th object that has successors, and the set of them.
source(Relation,Index,Bit,Successors) :-
    rel(Relation,X,_),
    bit(X,Bit),
    Index = #count { Y : rel(Relation,Y,_), Y <= X },
    Successors = #sum { Other : bit(Y,Other), rel(Relation,X,Y) }.

% landmark_value/1 depends on image/3, and the grounder does not evaluate a #sum
% inside recursion. So an image is added up one source at a time.
scanned(Relation,Set,0,0) :- link(Relation), landmark_value(Set).
scanned(Relation,Set,Index+1,Image+Bit) :-
    scanned(Relation,Set,Index,Image),
    source(Relation,Index+1,Bit,Successors),
    Set & Successors != 0.
scanned(Relation,Set,Index+1,Image) :-
    scanned(Relation,Set,Index,Image),
    source(Relation,Index+1,_,Successors),
    Set & Successors = 0.

image(equal,Set,Set) :- landmark_value(Set).
image(Relation,Set,Image) :-
    scanned(Relation,Set,Index,Image),
    not source(Relation,Index+1,_,_).
