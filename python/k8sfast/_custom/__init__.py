"""Classes for custom resources.

`shapes` reads a schema, `naming` names what is in it, and `outline` joins the two into plain data.
`loading` makes classes of an outline, by way of `messages`, and `sources` writes one as a module
with stubs.

Generated modules and pickles import `loading`, so its functions keep their names and arguments.
"""
