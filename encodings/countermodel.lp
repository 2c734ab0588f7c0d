% A scene over some objects in which a claim fails, and which is as plain as can be.
%
% Input: that of scenes.lp, where the assumptions and the denial of the claim are required, and
%   preferred(F)    a closed formula which says that one of the claim's forms is felicitous
%
% Output: fact/2. Each answer set is a countermodel. In an optimal one as many of the forms as
% possible are felicitous, and then as few facts as possible hold.
%
%   echo 'object(1..2). word(p,1).' | clingo encodings/countermodel.lp -

#include "scenes.lp".
#defined preferred/1.

#minimize { 1@2,F : preferred(F), not true(F,()) }.
#minimize { 1@1,Word,Tuple : fact(Word,Tuple) }.
