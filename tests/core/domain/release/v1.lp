% refasp domain, format version 1
object(10).
object(o1). attr(o1,color,"light blue"). attr(o1,color,red). attr(o1,id,"=x"). attr(o1,n,"-3").
object("é 2"). attr("é 2",color,red). attr("é 2",n,"4.50"). attr("é 2",note,"say \"hi\", then").
relation(near).
rel(on,o1,10).
rel(on,o1,"é 2").
target(10). target(o1).
