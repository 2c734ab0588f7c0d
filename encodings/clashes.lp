% For plain clingo: refuse a domain file that defines a predicate of models.lp.
%
% refasp passes on only the facts of the scene, but plain clingo grounds both files as one, and a
% stray leaf/1 or span/2 would change the list. Such an atom is known by its arguments. There is
% then no answer set, and clingo says why. An atom that looks just like one of ours, such as
% child(1,2), goes unnoticed: `refasp convert --to lp` writes a file that is always safe.
%
%   clingo encodings/clashes.lp

#defined slot/1.      #defined span/2.      #defined label/2.       #defined node/3.
#defined child/2.     #defined sibling/3.   #defined adjacent/2.    #defined precedes/2.
#defined holds/2.     #defined takes/2.     #defined states/2.      #defined landmark/1.
#defined branches/1.  #defined attr/3.      #defined value/2.       #defined property/2.
#defined rel/3.       #defined relation/1.  #defined link/1.        #defined population/1.
#defined typed/2.     #defined constant/2.  #defined leaf/1.        #defined unary/3.
#defined binary/3.    #defined unordered/1. #defined signature/3.   #defined rank/2.
#defined object/1.    #defined slot_type/2.

% These are about slots, which are integers.
about_slot(Slot) :- slot(Slot).
about_slot(Slot) :- span(Slot,_).
about_slot(Slot) :- label(Slot,_).
about_slot(Slot) :- node(Slot,_,_).
about_slot(Slot) :- child(Slot,_).
about_slot(Slot) :- sibling(Slot,_,_).
about_slot(Slot) :- adjacent(Slot,_).
about_slot(Slot) :- precedes(Slot,_).
about_slot(Slot) :- slot_type(Slot,_).
about_slot(Slot) :- holds(Slot,_).
about_slot(Slot) :- states(Slot,_).
about_slot(Slot) :- landmark(Slot).
about_slot(Slot) :- branches(Slot).
clash(slot(Slot)) :- about_slot(Slot), Slot > 2*m.

% These are about constants, which are typed.
about_constant(Constant) :- constant(Constant,_).
about_constant(Constant) :- unary(Constant,_,_).
about_constant(Constant) :- binary(Constant,_,_).
about_constant(Constant) :- unordered(Constant).
about_constant(Constant) :- signature(Constant,_,_).
about_constant(Constant) :- rank(Constant,_).
about_constant(Constant) :- label(_,Constant).
clash(constant(Constant)) :- about_constant(Constant), not typed(Constant,_).
clash(leaf(Constant)) :- leaf(Constant), not typed(Constant,fn(e,t)).

% And these follow from the scene.
clash(takes(Type)) :- takes(Slot,Type), slot(Slot), Type != p, Type != e.
clash(property(Attribute)) :- property(Attribute,Value), not attr(_,Attribute,Value), not value(Attribute,Value).
clash(link(Relation)) :- link(Relation), not rel(Relation,_,_), not relation(Relation).
clash(population(Total)) :- population(Total), #count { X : object(X) } != Total.

% models.lp is for objects of one scene. `refasp logic genx --to lp` takes any domain.
#defined in_scene/2.
beyond(scenes(Scene)) :- in_scene(_,Scene).
:- beyond(_).
:- beyond(Error_the_domain_has_several_scenes), |Error_the_domain_has_several_scenes| < 0.

:- clash(_).
% An undefined operation is the one way to make the grounder speak.
:- clash(Error_the_domain_defines_a_predicate_of_ours), |Error_the_domain_defines_a_predicate_of_ours| < 0.
