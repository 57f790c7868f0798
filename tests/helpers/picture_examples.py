"""Sentences for the tests of pictures."""

from toy_trees import sentence

from ccgformer import Analysis, Sentence

TAGGED = Sentence(
    "tagged",
    ["Otters", "crack", "shells", "."],
    [Analysis(["NNS", "VBP", "NNS", "."], "pos", steps=[2, 3, 0, 1], confidences=[0.9, 0.6, 1.0, 0.99])],
)
# The last phrase has three sites, and takes the lowest.
WEIRS = sentence(
    r"""{S[dcl] We:NP {IV saw:TV {NP otters:NP {NP\NP near:(NP\NP)/NP
    {NP weirs:NP {NP\NP in:(NP\NP)/NP Wales:NP } } } } } }""",
    "weirs",
)
MARKUP = ["</script>", "<!--", "<script>", "<b>x</b>", "$x$", "\\end{array}", "[1]", "a--b", "#~", "/* stepper.js */"]
