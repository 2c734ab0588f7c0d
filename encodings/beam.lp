% The candidates for each level of a beam search (FitzGerald, Artzi and Zettlemoyer 2013,
% section 5.3): the felicitous forms that one rule of Figure 2 builds from forms kept so far.
%
% The caller grounds level(j) for j = 2, 3, … in turn, makes current(j) true, solves, and
% scores what is shown. It numbers the forms that it keeps from 1, and adds them as facts.
%
% Input: a scene (see scene.lp), without/1 (see grammar.lp), and
%   kept(Form,Size,Type,Members)       a form's complexity, type and number of members
%   headed(Form,Operator)              its head is and, or or union
%   loose(Form)                        it may stand only under a relation (felicity rule 2)
%   counted(Form)                      it is a conjunction with a cardinality
%   offset(Constant,Offset)            a multiple of n*n that tells the joins apart,
%                                      where the constant n exceeds the number of every form
%
% Output, in the one answer set of each step:
%   propose(Constant)          a leaf, in the first step only
%   propose(Constant,Form)     the constant applied to a kept form
%   Offset + Left*n + Right    two kept forms, joined. A Right of 0 is Left's cardinality.
% Joins are a thousand to each form kept, and integers are the fastest symbols to read.
% Plain clingo runs the first step only:
%
%   clingo encodings/beam.lp domains/cubes.lp

#include "grammar.lp".
#defined kept/4.
#defined headed/2.
#defined loose/1.
#defined counted/1.
#defined offset/2.

#const n = 1000.

#show.

% ---- Level 1 ----------------------------------------------------------------

#external current(1). [true]

% A cardinality depends on its whole conjunction, so it is added last and is no leaf here.
cardinality(card(Count)) :- leaf(card(Count)).
#show propose(Constant) : current(1), leaf(Constant), not cardinality(Constant).

#program level(j).

#external current(j).

% ---- What the forms of the last level can be used for -----------------------

% bag(Operator,Load,Form): the form has this head, and can take another child.
% item(Operator,Load,Form): the form can be one child. A Load is the size of the children.
bag(Operator,j-2,Form) :- kept(Form,j-1,_,_), headed(Form,Operator), not counted(Form).
item(Operator,j-1,Form) :-
    kept(Form,j-1,Type,_),
    binary(Operator,Type,_),
    unordered(Operator),
    not headed(Form,Operator).
item(minus,j-1,Form) :- kept(Form,j-1,e,_), binary(minus,e,e), not loose(Form).

% ---- One-place constants ----------------------------------------------------

% Felicity rule 1: a determiner's argument is not empty.
#show propose(Constant,Form) :
    current(j), kept(Form,j-1,p,Members), Members > 0, unary(Constant,p,e).
#show propose(Constant,Form) : current(j), kept(Form,j-1,Type,_), unary(Constant,Type,p).

% ---- Joins ------------------------------------------------------------------

% Two children make a new node. Where their order is no part of the form, one order is enough.
#show Offset + Left*n + Right :
    current(j), offset(Operator,Offset), unordered(Operator),
    item(Operator,Load,Left), Load <= j-1-Load, item(Operator,j-1-Load,Right), Left <= Right.
#show Offset + Left*n + Right :
    current(j), offset(minus,Offset), item(minus,Load,Left), item(minus,j-1-Load,Right).

% A further child adds no node. A form may arise once for each child; the caller keeps one.
#show Offset + Left*n + Right :
    current(j), offset(Operator,Offset), bag(Operator,Load,Left), item(Operator,j-1-Load,Right).

% Felicity rule 3: a conjunction has one cardinality, which is its number of members.
countable(j,Form) :- item(and,j-2,Form).
countable(j,Form) :- bag(and,j-2,Form).
#show Offset + Form*n :
    current(j), offset(and,Offset),
    countable(j,Form), kept(Form,_,_,Members), cardinality(card(Members)).
