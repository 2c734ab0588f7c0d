% Measures, as far as plain clingo can know them: it has integers, and cannot read a string.
%
% Input: a domain (see vocabulary.lp), what `refasp convert --to lp` says of its strings,
%   numeral_value(Value,Digits,Places)   Value is Digits/10^Places, with the fewest Places
%   not_numeral(Value)                   Value only begins like a numeral
% and what the logic asks for:
%   needs(measures)                      it tells measures from other attributes
%   largest(What,Limit)                  its arithmetic could wrap past this amount, unit, size of
%                                        a scene, or number of pairs
%
% Output:
%   measure(Attribute), magnitude(Value,Number)   as vocabulary.lp takes them
%   unit(Unit), scaled(Value,Units)               Value is Units/Unit
% There is no answer set, and clingo says why, where these cannot be known or do not fit its
% integers. refasp's own engines take any numeral, exactly.
%
%   clingo encodings/integers.lp domains/cubes.lp

#include "vocabulary.lp".
#defined numeral_value/3.
#defined not_numeral/1.
#defined needs/1.
#defined largest/2.

% ---- Which attributes are measures ------------------------------------------

% Integers sort before all other terms, and strings as their bytes do.
decimal(Value,Value,0) :- property(_,Value), Value <= 2147483647.
decimal(Value,Digits,Places) :- numeral_value(Value,Digits,Places).

doubtful(Value) :-
    property(_,Value), "+" <= Value, Value < ":", not decimal(Value,_,_), not not_numeral(Value).

plain_attribute(Attribute) :- property(Attribute,Value), not decimal(Value,_,_), not doubtful(Value).
plain_attribute(Attribute) :- attr(X,Attribute,Value), attr(X,Attribute,Other), Value < Other.

measure(Attribute) :- needs(measures), attribute(Attribute), not plain_attribute(Attribute).
level(Value) :- measure(Attribute), property(Attribute,Value).

magnitude(Value,(Digits,Places)) :- level(Value), decimal(Value,Digits,Places).

% ---- Amounts, as whole numbers of the finest decimal place ------------------

finest(Most) :- Most = #max { 0; Places : largest(amount,_), magnitude(_,(_,Places)), Places <= 9 }.
unit(10**Places) :- finest(Places).

% Digits that are no integer are too many, and are written as a string.
shift(Value,Digits,10**(Most-Places)) :-
    magnitude(Value,(Digits,Places)), finest(Most), Places <= Most, Digits <= 2147483647.
scaled(Value,Digits*Factor) :-
    shift(Value,Digits,Factor), largest(amount,Limit), -Limit/Factor <= Digits, Digits <= Limit/Factor.

% ---- Errors. An undefined operation is the one way to make the grounder speak ----

unreadable(about(Value)) :- level(Value), doubtful(Value).
:- unreadable(_).
:- unreadable(Error_a_quoted_number_needs_refasp_convert), |Error_a_quoted_number_needs_refasp_convert| < 0.

unscaled(about(Value)) :- largest(amount,_), magnitude(Value,_), not scaled(Value,_).
:- unscaled(_).
:- unscaled(Error_a_measure_is_not_small_integers), |Error_a_measure_is_not_small_integers| < 0.

% The same unit multiplies the constants, sizes and counts that amounts are compared with.
overflow(about(unit)) :- unit(Unit), largest(unit,Limit), Unit > Limit.
overflow(about(size)) :- unit(Unit), largest(size,Limit), greatest_size(Size), Size > Limit/Unit.
overflow(about(pairs)) :- unit(Unit), largest(pairs,Limit), greatest_size(Size), Size > Limit/Unit/Size.
:- overflow(_).
:- overflow(Error_a_sum_could_pass_32_bits), |Error_a_sum_could_pass_32_bits| < 0.
