% One object on another, with no properties at all.
% Every form that refers must use the relation.

object(o1;o2).
rel(on,o1,o2).
target(o1).
