% Two cups that only a relation tells apart.
% The target is the cup on the table: the(cup & on(a(table))).

object(cup1;cup2;bowl;table;shelf).

attr((cup1;cup2),type,cup). attr(bowl,type,bowl).
attr(table,type,table).     attr(shelf,type,shelf).

rel(on,cup1,table). rel(on,bowl,table). rel(on,cup2,shelf).

target(cup1).
