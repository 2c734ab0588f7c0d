% The forms of complexity m that could be shortest. Raise m until there is an answer set.
%
% Input: that of models.lp, and
%   one_will_do               keep at least one shortest form, and not all of them
%
% Output: that of models.lp. At the least m with an answer set, the answer sets are exactly
% the shortest forms. At a greater m they are only some of Z.
%
%   clingo encodings/shortest.lp domains/cubes.lp -c m=4 0

#include "lean.lp".
#defined one_will_do/0.

definite(Determiner) :- Determiner = (the;every), not without(Determiner).

% Where all of these may be used, a set E has a predicate P(E) with the same value:
%   P(ι Q) = Q, and likewise for Every and 𝒜     one node fewer than E
%   P(E1 ∖ E2) = P(E1) ∧ ¬P(E2)                  at least one fewer
%   P(E1 ∪ E2) = P(E1) ∨ P(E2)                   at least two fewer
% So ι P(E) can replace E, and is no longer. If E is empty, ι P(E) is infelicitous; but
% such an E is in no shortest form. Its parent would be better without it, or be empty in
% turn, up to a relation over the empty set, and ¬object is shorter than that.
boolean :- definite(_), not without(neg), not without(and), not without(or), not without(object).

% P(E) is shorter than equal(x, E), and ι P(E) than a union.
removed(rel(equal);union) :- boolean.

% A difference can tie with ι P(E), so it may go only if one form is enough.
removed(minus) :- boolean, one_will_do.

% ι can replace Every and 𝒜, and Every can replace 𝒜.
removed(every) :- definite(the), one_will_do.
removed(a) :- definite(_), one_will_do.

% By De Morgan's laws, negated children can share one negation at no cost:
% ¬P ∧ ¬Q ∧ R is as long as ¬(P ∨ Q) ∧ R, and has fewer negations.
:- boolean, one_will_do, label(Parent,(and;or)),
    #count { Slot : child(Parent,Slot), label(Slot,neg) } > 1.
