% type/2, for a user's own rules on top of models.lp.
%
% Many a domain file has a type/2 of its own, so models.lp must not derive it. `verify --encoding`
% adds this rule, which is safe there, as refasp passes on only the facts of the scene.
%
%   clingo encodings/models.lp encodings/types.lp domains/cubes.lp

#defined slot_type/2.

type(Slot,Type) :- slot_type(Slot,Type).
