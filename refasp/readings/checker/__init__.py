"""Confirm or reject a refasp certificate, with nothing but Python's standard library.

    python checker CERTIFICATE [DOMAIN.json] [--logic LOGIC]

The status is 0 if it is confirmed, 1 if it is rejected, 2 for bad input or output, and 3 if it is
too large to check. A certificate holds a domain and a logic, and makes one of two claims.

- "These are all the forms that refer, up to complexity M." It packs them in a forest. If each
  edge is sound and none is repeated, the forest's forms are distinct and refer. If they are also
  as many as the checker counts from the domain and the logic alone, there are no others.
- "This form refers, and nothing simpler does." The form is evaluated, and the same count must
  be 0 at each lower complexity. In place of "refers", the claim may be "has at most K errors".

This folder imports nothing of refasp, and knows no operator by name. In an order for reading:

    errors, text                  what all the rest use
    domains                       reading a JSON domain
    syntax                        a logic as plain data
    tokens, formulas,
      declarations, logics        reading a logic file, and those that it extends
    setting                       numbering points, and finding labels
    shapes, semantics             what an operator makes of its arguments
    tables, goals, census         counting forms
    forests, trees                checking a forest, and one form
    certificates, claims          opening a certificate, and putting the checks together
    summary, command              saying what was confirmed

A *value* is a set of points: scenes, objects or pairs. It is held as an integer, whose bit i stands
for point i.
"""
