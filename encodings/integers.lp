% Measures, as far as plain clingo can know them: it has integers, and cannot read a string.
%
% Input: a scene (see scene.lp), and
%   largest(Amount)           beyond this, the logic's arithmetic could wrap
%
% Output: measure(Attribute). There is no answer set, and clingo says why, if an attribute could
% be a measure with values such as "9.5". refasp's own engines take any numeral, exactly.
%
%   clingo encodings/integers.lp domains/cubes.lp

#include "scene.lp".
#defined largest/1.

% Integers sort before all other terms, and strings as their bytes do.
integer(Value) :- property(_,Value), Value <= 2147483647.
doubtful(Value) :- property(_,Value), "+" <= Value, Value < ":".

plain_attribute(Attribute) :- property(Attribute,Value), not integer(Value), not doubtful(Value).
plain_attribute(Attribute) :- attr(X,Attribute,Value), attr(X,Attribute,Other), Value < Other.

measure(Attribute) :- property(Attribute,_), not plain_attribute(Attribute).

unreadable(Attribute) :- measure(Attribute), property(Attribute,Value), doubtful(Value).
unreadable(Attribute) :-
    measure(Attribute), property(Attribute,Value), integer(Value), largest(Amount), |Value| > Amount.

:- unreadable(_).
% An undefined operation is the one way to make the grounder speak.
complaint(about(Attribute)) :- unreadable(Attribute).
:- complaint(Error_a_measure_is_not_small_integers), |Error_a_measure_is_not_small_integers| < 0.
