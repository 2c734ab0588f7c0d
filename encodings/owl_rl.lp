% What follows about an ontology's individuals, by the rules of OWL 2 RL.
%
% Each group of rules names its source in section 4.3 of "OWL 2 Web Ontology Language: Profiles"
% (W3C, 2012). The program is Datalog, so it has one answer set. A word of RDF or OWL is a string,
% such as "owl:Thing". Any other node is a term of the caller's choice, and equal literals are one.
%
% Input:
%   individual(X), literal(X)
%   named(Node)                  it has an IRI, and is no word of OWL
%   instance(X,Class)            the file says so
%   fact(X,Property,Y)           the file says so
%   has_value(X,Property)        X has some value; with is_value(Y,Property), this may stand for
%                                the facts of a property that has only a domain and a range
%   axiom(Subject,Word,Object)   a triple of the schema, or of sameAs or differentFrom
%   item(List,Index,Member)      from 1, and length(List,Length)
%
% Output:
%   new_instance/2, new_fact/3   what follows, and was not said
%   same(X,Y)                    two names of one individual
%   clash(Rule,X,A,B)            the ontology is inconsistent, for a reason that involves these
%   unused(Word,Side)            RL cannot use this construct on this side of an inclusion
%
%   clingo encodings/owl_rl.lp FACTS.lp

#defined individual/1.
#defined literal/1.
#defined named/1.
#defined instance/2.
#defined fact/3.
#defined axiom/3.
#defined item/3.
#defined length/2.

% ---- The schema -------------------------------------------------------------

kind(Node,Kind) :- axiom(Node,"rdf:type",Kind).
listed(Node,Word,Member) :- axiom(Node,Word,List), item(List,_,Member).

% A restriction on a property: Word is its quantifier, and Filler its class, value or number.
restriction(Class,Word,Property,Filler) :-
    axiom(Class,"owl:onProperty",Property), axiom(Class,Word,Filler).

some(Class,Property,Filler) :- restriction(Class,"owl:someValuesFrom",Property,Filler).
only(Class,Property,Filler) :- restriction(Class,"owl:allValuesFrom",Property,Filler).
exact_value(Class,Property,Y) :- restriction(Class,"owl:hasValue",Property,Y).

% scm-eqc1, scm-int and scm-uni.
subclass(Sub,Super) :- axiom(Sub,"rdfs:subClassOf",Super).
subclass(One,Other) :- axiom(One,"owl:equivalentClass",Other).
subclass(Other,One) :- axiom(One,"owl:equivalentClass",Other).
subclass(Whole,Part) :- listed(Whole,"owl:intersectionOf",Part).
subclass(Part,Whole) :- listed(Whole,"owl:unionOf",Part).

% scm-svf, scm-avf and scm-hv: one restriction implies another even where no neighbour is known.
subclass(Sub,Super) :-
    some(Sub,P,Narrow), within(Narrow,Wide), some(Super,Q,Wide), implies(P,Q).
subclass(Sub,Super) :-
    only(Sub,P,Narrow), within(Narrow,Wide), only(Super,Q,Wide), implies(Q,P).
subclass(Sub,Super) :-
    exact_value(Sub,P,Y), exact_value(Super,Q,Y), implies(P,Q).

% Only the fillers and properties of restrictions need the closures of the two hierarchies.
within(Class,Class) :- some(_,_,Class).
within(Class,Class) :- only(_,_,Class).
within(Class,"owl:Thing") :- within(Class,Class).
within(Class,Super) :- within(Class,Sub), subclass(Sub,Super).

implies(P,P) :- axiom(_,"owl:onProperty",P).
implies(P,Super) :- implies(P,Sub), subproperty(Sub,Super).

% scm-eqp1.
subproperty(Sub,Super) :- axiom(Sub,"rdfs:subPropertyOf",Super).
subproperty(One,Other) :- axiom(One,"owl:equivalentProperty",Other).
subproperty(Other,One) :- axiom(One,"owl:equivalentProperty",Other).

inverse(P,Q) :- axiom(P,"owl:inverseOf",Q).
inverse(Q,P) :- axiom(P,"owl:inverseOf",Q).
inverse(P,P) :- kind(P,"owl:SymmetricProperty").

transitive(P) :- kind(P,"owl:TransitiveProperty").
transitive(Q) :- transitive(P), inverse(P,Q).

% ---- Properties -------------------------------------------------------------

% prp-trp. A step is a pair that holds for another reason than transitivity. Adding one step at a
% time grounds in quadratic size, where joining two pairs would be cubic.
holds(X,P,Y) :- step(X,P,Y).
holds(X,P,Z) :- transitive(P), holds(X,P,Y), step(Y,P,Z).

step(X,P,Y) :- fact(X,P,Y).

% prp-spo1, prp-eqp, prp-inv and prp-symp. The inverse of a transitive property is transitive, so
% it is enough to turn the steps round.
step(X,Super,Y) :- subproperty(Sub,Super), holds(X,Sub,Y).
step(Y,Q,X) :- inverse(P,Q), step(X,P,Y), not literal(Y).

% prp-spo2: the first Index properties of a chain lead from X to Y.
leads(Chain,1,X,Y) :- axiom(_,"owl:propertyChainAxiom",Chain), item(Chain,1,P), holds(X,P,Y).
leads(Chain,Index+1,X,Z) :- leads(Chain,Index,X,Y), item(Chain,Index+1,P), holds(Y,P,Z).
step(X,P,Y) :- axiom(P,"owl:propertyChainAxiom",Chain), length(Chain,Last), leads(Chain,Last,X,Y).

% cls-hv1.
step(X,P,Y) :- exact_value(Class,P,Y), member(X,Class).

has_value(X,P) :- holds(X,P,_).
is_value(Y,P) :- holds(_,P,Y), not literal(Y).

% ---- Classes ----------------------------------------------------------------

member(X,Class) :- instance(X,Class).
member(X,"owl:Thing") :- individual(X).

% cax-sco, prp-dom and prp-rng.
member(X,Super) :- subclass(Sub,Super), member(X,Sub).
member(X,Class) :- axiom(P,"rdfs:domain",Class), has_value(X,P).
member(Y,Class) :- axiom(P,"rdfs:range",Class), is_value(Y,P).

% cls-oo, cls-svf1, cls-svf2, cls-avf and cls-hv2.
member(X,Class) :- listed(Class,"owl:oneOf",X).
member(X,Class) :- some(Class,P,Filler), holds(X,P,Y), member(Y,Filler).
member(X,Class) :- some(Class,P,"owl:Thing"), has_value(X,P).
member(Y,Filler) :- only(Class,P,Filler), member(X,Class), holds(X,P,Y), not literal(Y).
member(X,Class) :- exact_value(Class,P,Y), holds(X,P,Y).

% cls-int1: X is in the first Index classes of an intersection.
meets(List,1,X) :- axiom(_,"owl:intersectionOf",List), item(List,1,Class), member(X,Class).
meets(List,Index+1,X) :- meets(List,Index,X), item(List,Index+1,Class), member(X,Class).
member(X,Class) :- axiom(Class,"owl:intersectionOf",List), length(List,Last), meets(List,Last,X).

% ---- Identity ---------------------------------------------------------------

% eq-sym and eq-trans.
same(X,Y) :- axiom(X,"owl:sameAs",Y), X != Y.
same(Y,X) :- same(X,Y).
same(X,Z) :- same(X,Y), same(Y,Z), X != Z.

% eq-rep-s and eq-rep-o.
member(Y,Class) :- same(X,Y), member(X,Class).
step(Y,P,Z) :- same(X,Y), step(X,P,Z).
step(Z,P,Y) :- same(X,Y), step(Z,P,X).

% prp-fp, prp-ifp, cls-maxc2 and cls-maxqc3: X may have only one such Y.
unique(X,P,Y) :- kind(P,"owl:FunctionalProperty"), holds(X,P,Y).
unique(Y,inverse(P),X) :- kind(P,"owl:InverseFunctionalProperty"), holds(X,P,Y).
unique(X,Class,Y) :- counted(Class,"1",X,Y).

same(Y,Z) :- unique(X,Reason,Y), unique(X,Reason,Z), Y != Z, not literal(Y), not literal(Z).

% Y counts towards the Limit that the Class sets for its member X.
counted(Class,Limit,X,Y) :-
    restriction(Class,"owl:maxCardinality",P,Limit), member(X,Class), holds(X,P,Y).
counted(Class,Limit,X,Y) :-
    restriction(Class,"owl:maxQualifiedCardinality",P,Limit), axiom(Class,"owl:onClass",Filler),
    member(X,Class), holds(X,P,Y), member(Y,Filler).

% prp-key: X and Y share a value of each of the first Index properties of a key.
agree(Class,Key,1,X,Y) :-
    axiom(Class,"owl:hasKey",Key), item(Key,1,P),
    member(X,Class), holds(X,P,Value), holds(Y,P,Value), member(Y,Class), X < Y.
agree(Class,Key,Index+1,X,Y) :-
    agree(Class,Key,Index,X,Y), item(Key,Index+1,P), holds(X,P,Value), holds(Y,P,Value).
same(X,Y) :- agree(_,Key,Last,X,Y), length(Key,Last).

% ---- Clashes ----------------------------------------------------------------

% Two members of a list whose members are all said to be apart, in the way of this Kind. Pairs of
% them would ground in quadratic size, so the rules below go by the index of each.
apart(Kind,List) :- kind(Node,Kind), axiom(Node,("owl:members";"owl:distinctMembers"),List).

% cls-nothing2, cax-dw, cls-com and cax-adc.
clash(nothing,X,X,X) :- member(X,"owl:Nothing").
clash(disjoint_classes,X,A,B) :-
    axiom(A,("owl:disjointWith";"owl:complementOf"),B), member(X,A), member(X,B).

in_disjoint(X,List,Index,Class) :-
    apart("owl:AllDisjointClasses",List), item(List,Index,Class), member(X,Class).
clash(disjoint_classes,X,A,B) :- in_disjoint(X,List,I,A), in_disjoint(X,List,J,B), I < J.

% prp-irp, prp-asyp, prp-pdw, prp-adp and prp-npa.
clash(irreflexive,X,P,P) :- kind(P,"owl:IrreflexiveProperty"), holds(X,P,X).
clash(asymmetric,X,P,Y) :- kind(P,"owl:AsymmetricProperty"), holds(X,P,Y), holds(Y,P,X).
clash(disjoint_properties,X,P,Q) :-
    axiom(P,"owl:propertyDisjointWith",Q), holds(X,P,Y), holds(X,Q,Y).
clash(disjoint_properties,X,P,Q) :-
    apart("owl:AllDisjointProperties",List), item(List,I,P), item(List,J,Q), I < J,
    holds(X,P,Y), holds(X,Q,Y).
clash(denied,X,P,Y) :-
    axiom(Denial,"owl:sourceIndividual",X), axiom(Denial,"owl:assertionProperty",P),
    axiom(Denial,("owl:targetIndividual";"owl:targetValue"),Y), holds(X,P,Y).

% cls-maxc1 and cls-maxqc1, and dt-diff where two literals would have to be one.
clash(denied,X,P,Y) :- counted(Class,"0",X,Y), axiom(Class,"owl:onProperty",P).
clash(two_values,X,Y,Z) :- unique(X,Reason,Y), literal(Y), unique(X,Reason,Z), Y != Z.

% eq-diff1, eq-diff2 and eq-diff3.
clash(different,X,X,X) :- axiom(X,"owl:differentFrom",X).
clash(different,X,Y,Y) :- axiom(X,"owl:differentFrom",Y), same(X,Y).
clash(different,X,Y,Y) :- apart("owl:AllDifferent",List), item(List,_,X), same(X,Y), item(List,_,Y).

% ---- What RL cannot use -----------------------------------------------------

% The sides of an inclusion on which a class stands. A named one that is defined stands on both.
stands(Class,subclass) :- axiom(Class,"rdfs:subClassOf",_).
stands(Class,superclass) :- axiom(_,("rdfs:subClassOf";"rdfs:domain";"rdfs:range"),Class).
stands(Class,superclass) :- instance(_,Class).
stands(Class,(subclass;superclass)) :- axiom(Class,"owl:equivalentClass",_).
stands(Class,(subclass;superclass)) :- axiom(_,"owl:equivalentClass",Class).
stands(Class,(subclass;superclass)) :- named(Class).
stands(Class,subclass) :- axiom(Class,("owl:disjointWith";"owl:hasKey"),_).
stands(Class,subclass) :- axiom(_,("owl:disjointWith";"owl:complementOf";"owl:onClass"),Class).
stands(Part,Side) :- stands(Class,Side), listed(Class,("owl:intersectionOf";"owl:unionOf"),Part).
stands(Part,Side) :- stands(Class,Side), axiom(Class,("owl:someValuesFrom";"owl:allValuesFrom"),Part).

% On these sides they would call for a new individual, a choice, or knowing that there are no more.
beyond(("owl:someValuesFrom";"owl:unionOf";"owl:oneOf"),superclass).
beyond(("owl:allValuesFrom";"owl:complementOf"),subclass).
beyond(("owl:maxCardinality";"owl:maxQualifiedCardinality"),subclass).

unused(Word,Side) :- beyond(Word,Side), axiom(Class,Word,_), stands(Class,Side).
unused(Word,above_one) :-
    Word = ("owl:maxCardinality";"owl:maxQualifiedCardinality"),
    axiom(_,Word,Limit), Limit != "0", Limit != "1".

% ---- Output -----------------------------------------------------------------

new_instance(X,Class) :- member(X,Class), individual(X), named(Class), not instance(X,Class).
new_fact(X,P,Y) :- holds(X,P,Y), named(P), not fact(X,P,Y).

#show new_instance/2.
#show new_fact/3.
#show same/2.
#show clash/4.
#show unused/2.
