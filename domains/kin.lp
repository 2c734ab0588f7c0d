% Three generations of a family, for the logic kinship. The target is a set of pairs.
% Read rel(parent,X,Y) as "X's parent is Y", and target(X,Y) as "X's aunt is Y".

attr((edna;fay;gwen;ivy;kate),sex,female).
attr((dirk;hugh;owen;jon;leo),sex,male).
object(X) :- attr(X,sex,_).

rel(parent,(fay;gwen;hugh),(edna;dirk)).
rel(parent,(ivy;jon),(fay;owen)).
rel(parent,kate,gwen).
rel(parent,leo,hugh).

target((ivy;jon;leo),gwen).
target((kate;leo),fay).
