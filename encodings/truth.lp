% Tarski's clauses, for formulas that are given as facts, in a scene that is still to be chosen.
%
% A tuple is a list: (), (X,()), (X,(Y,())) and so on. So is a list of terms, where a term is
% var(I), for the object at place I of the assignment, or name(X) for the object X. What a
% quantifier or a count binds is put at the front of a new assignment.
%
% Input:
%   object(X)
%   fact(Word,Tuple)               the word is true of the tuple
%   formula(F,Length)              F is evaluated at each assignment of this length, and is one of
%     atom(F,Symbol,Terms)           where Symbol is word(W), equal, defined(G) or closure(G)
%     negation(F,G)
%     conjunction(F)                 of each G with conjunct(F,G)
%     existential(F,G,Terms)         G is true of some object followed by the terms
%     comparison(F,Bound)            its summands add up to at least the bound
%   summand(Sum,Factor,Quantity)   where Sum is a comparison or a remainder, and Quantity one of
%     count(G,Width,Terms)           how many tuples of this width, followed by the terms, satisfy G
%     remainder(R)                   with remainder(R,Length,Constant,Modulus,Most): its summands,
%                                    which come to between 0 and Most, and the constant, mod Modulus
%
% Output: true(F,Assignment).
%
%   clingo encodings/truth.lp

#defined object/1.
#defined fact/2.
#defined formula/2.
#defined atom/3.
#defined negation/2.
#defined conjunction/1.
#defined conjunct/2.
#defined existential/3.
#defined comparison/2.
#defined summand/3.
#defined remainder/5.

% ---- Assignments ------------------------------------------------------------

length(0..Length) :- formula(_,Length).

tuple(0,()).
tuple(Length+1,(X,Tuple)) :- tuple(Length,Tuple), object(X), length(Length+1).

at(F,Assignment) :- formula(F,Length), tuple(Length,Assignment).
at(remainder(R),Assignment) :- remainder(R,Length,_,_,_), tuple(Length,Assignment).

place((X,Tuple),0,X) :- tuple(_,(X,Tuple)).
place((Y,Tuple),I+1,X) :- tuple(_,(Y,Tuple)), place(Tuple,I,X).

% denote(Assignment,Terms,Tuple) is worked out only for the lists that are needed.
needed(Assignment,Terms) :- at(F,Assignment), atom(F,_,Terms).
needed(Assignment,Terms) :- at(F,Assignment), existential(F,_,Terms).
needed(Assignment,Terms) :- at(Sum,Assignment), summand(Sum,_,count(_,_,Terms)).
needed(Assignment,Terms) :- needed(Assignment,(_,Terms)).

denote(Assignment,(),()) :- needed(Assignment,()).
denote(Assignment,(name(X),Terms),(X,Tuple)) :-
    needed(Assignment,(name(X),Terms)),
    denote(Assignment,Terms,Tuple).
denote(Assignment,(var(I),Terms),(X,Tuple)) :-
    needed(Assignment,(var(I),Terms)),
    place(Assignment,I,X),
    denote(Assignment,Terms,Tuple).

% ---- Atoms ------------------------------------------------------------------

holds(word(Word),Tuple) :- fact(Word,Tuple).
holds(equal,(X,(X,()))) :- object(X).
holds(defined(G),Tuple) :- atom(_,defined(G),_), true(G,Tuple).

% An answer set is minimal, so this is the least transitive relation that contains G.
holds(closure(G),Pair) :- atom(_,closure(G),_), true(G,Pair).
holds(closure(G),(X,(Z,()))) :- holds(closure(G),(X,(Y,()))), true(G,(Y,(Z,()))).

true(F,Assignment) :-
    at(F,Assignment),
    atom(F,Symbol,Terms),
    denote(Assignment,Terms,Tuple),
    holds(Symbol,Tuple).

% ---- Connectives and quantifiers --------------------------------------------

true(F,Assignment) :- at(F,Assignment), negation(F,G), not true(G,Assignment).
true(F,Assignment) :- at(F,Assignment), conjunction(F), true(G,Assignment) : conjunct(F,G).
true(F,Assignment) :-
    at(F,Assignment),
    existential(F,G,Terms),
    denote(Assignment,Terms,Tuple),
    true(G,(_,Tuple)).

% ---- Numbers ----------------------------------------------------------------

% A quantity is as great as the number of its units, and each unit adds a factor to a sum.
unit(Sum,Assignment,Factor,(count(G,1,Terms),X)) :-
    at(Sum,Assignment),
    summand(Sum,Factor,count(G,1,Terms)),
    denote(Assignment,Terms,Tuple),
    true(G,(X,Tuple)).
unit(Sum,Assignment,Factor,(count(G,2,Terms),X,Y)) :-
    at(Sum,Assignment),
    summand(Sum,Factor,count(G,2,Terms)),
    denote(Assignment,Terms,Tuple),
    true(G,(X,(Y,Tuple))).
unit(Sum,Assignment,Factor,(R,1..Value)) :-
    summand(Sum,Factor,remainder(R)),
    leaves(R,Assignment,Value).

% Comparisons and remainders are guessed and then checked. A rule that derived them would have a
% sum inside the recursion of true/2, which is much harder to solve.
{ true(F,Assignment) } :- at(F,Assignment), comparison(F,_).
:- comparison(F,Bound), at(F,Assignment), true(F,Assignment),
   #sum { Factor,Unit : unit(F,Assignment,Factor,Unit) } < Bound.
:- comparison(F,Bound), at(F,Assignment), not true(F,Assignment),
   #sum { Factor,Unit : unit(F,Assignment,Factor,Unit) } >= Bound.

{ leaves(R,Assignment,0..Modulus-1) } = 1 :- remainder(R,_,_,Modulus,_), at(remainder(R),Assignment).
:- remainder(R,_,Constant,Modulus,Most), at(remainder(R),Assignment), Total = 0..Most,
   not leaves(R,Assignment,(Total+Constant) \ Modulus),
   #sum { Factor,Unit : unit(remainder(R),Assignment,Factor,Unit) } = Total.
