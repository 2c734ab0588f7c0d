% The typed grammar: the constants, their types, and the five rules of Figure 2
% in FitzGerald, Artzi and Zettlemoyer (2013).
%
% Input: a scene (see scene.lp), and
%   without(Operator)         leave this operator out; `not` is spelt `neg`
%
% Output, in the one answer set, where a Type is p (for <e,t>) or e:
%   leaf(Constant)                       a form of type p by itself
%   unary(Constant,ArgumentType,Type)    takes one form
%   binary(Constant,ArgumentType,Type)   takes two forms
%   unordered(Constant)                  is flattened, and takes two or more in no order
%
%   clingo encodings/grammar.lp domains/cubes.lp

#include "scene.lp".
#defined without/1.

% ---- Constants and their types; fn(A,B) is the function type <A,B> ----------

typed(object, fn(e,t)).
typed(is(Attribute,Value), fn(e,t)) :- property(Attribute,Value).
% A greater cardinality is in the vocabulary too, but is never felicitous.
typed(card(1..Total), fn(e,t)) :- population(Total).

typed((the;every;a), fn(fn(e,t),e)).
typed(neg, fn(t,t)).
typed(rel(equal), fn(e,fn(e,t))).
typed(rel(Relation), fn(e,fn(e,t))) :- link(Relation).
typed((union;minus), fn(e,fn(e,e))).
typed((and;or), fn(t,fn(t,t))).

unordered(and;or;union).

removed(Constant) :- without(Constant).
removed(card(Count)) :- without(card), typed(card(Count),_).
removed(rel(Relation)) :- without(rel), typed(rel(Relation),_).
removed(rel(equal)) :- without(equal).

constant(Constant,Type) :- typed(Constant,Type), not removed(Constant).

leaf(Constant) :- constant(Constant, fn(e,t)).

% ---- The five rules, in the order of the figure -----------------------------

% A determiner picks the set that a predicate describes.
unary(Constant,p,e) :- constant(Constant, fn(fn(e,t),e)).
% A truth function applies under the predicate's binder.
unary(Constant,p,p) :- constant(Constant, fn(t,t)).
% A relation with its second argument filled is a predicate.
unary(Constant,e,p) :- constant(Constant, fn(e,fn(e,t))).
% A set operation joins two sets.
binary(Constant,e,e) :- constant(Constant, fn(e,fn(e,e))).
% A connective joins two predicates under one binder.
binary(Constant,p,p) :- constant(Constant, fn(t,fn(t,t))).
