"""A slow and obvious check of derivations, written apart from the grammar that it checks.

A category here is `(name, feature)`, `(result, slash, argument)` or `[conjoined]`.
"""

import re


def value(category):
    if category.is_conjunct:
        return [value(category.conjoined)]
    if category.is_functor:
        return value(category.result), category.slash, value(category.argument)
    return category.name, "" if category.feature == "nb" else category.feature


def is_functor(category):
    return len(category) == 3


def atoms(category):
    if len(category) == 2:
        return [category]
    return [atom for part in category[::2] for atom in atoms(part)]


def outline(category):
    if is_functor(category):
        return outline(category[0]), category[1], outline(category[2])
    return category[0] if len(category) == 2 else [outline(category[0])]


def match(first, second):
    pairs = zip(atoms(first), atoms(second), strict=False)
    return outline(first) == outline(second) and all(a == b or not a or not b for (_, a), (_, b) in pairs)


def filled(category, own, met):
    """The category with the features that the bare atoms in `own` meet in `met`."""
    if is_functor(category):
        return filled(category[0], own, met), category[1], filled(category[2], own, met)
    name, feature = category
    offers = [theirs for mine, (_, theirs) in zip(own, met, strict=True) if mine == (name, "") and theirs]
    return name, feature or (offers[0] if offers else "")


def is_plain_modifier(category):
    return is_functor(category) and category[0] == category[2] and not any(feature for _, feature in atoms(category))


def is_punctuation(category):
    return len(category) == 2 and bool(re.fullmatch(r"-?(LRB|RRB|LQU|RQU)-?|[\W\d_]+", category[0]))


def points(category, direction):
    return is_functor(category) and category[1][0] in direction + "|"


def composed(name, left, right):
    direction = "/" if name[0] == ">" else "\\"
    functor, other = (left, right) if name[0] == ">" else (right, left)
    core, extra = other, []
    for _ in range(1 if name[1] == "S" else int(name[1])):
        assert is_functor(core)
        core, extra = core[0], [core[1:], *extra]
    if extra:
        assert (extra[0][0][0] in direction + "|") != name.endswith("x")
        assert not (direction == "/" and match(core, ("NP", "")))
    own, met = [], []
    if name[1] == "S":
        assert is_functor(functor) and functor[1] == other[1] and match(functor[2], other[2])
        own, met, functor = atoms(functor[2]), atoms(other[2]), functor[0]
    assert points(functor, direction) and match(functor[2], core)
    if is_plain_modifier(functor):
        return other
    if name == ">1" and is_plain_modifier(other):
        return functor
    own, met = own + atoms(functor[2]), met + atoms(core)
    result = filled(functor[0], own, met)
    for slash, argument in extra:
        result = result, slash, filled(argument, met, own)
    return result


def check_node(node, special_rules):
    name, parent = node.rule.name, value(node.category)
    children = [value(child.category) for child in node.children]
    if name == "lex":
        assert not children and node.end == node.start + 1
        return
    assert 0 <= node.head < len(children)
    assert (node.start, node.end) == (node.children[0].start, node.children[-1].end)
    assert len(children) == 1 or node.children[0].end == node.children[1].start
    if name in ("tc", "tc2"):
        assert [*children, parent] == [value(category) for category in node.rule.categories]
        assert special_rules is None or node.rule in special_rules
        return
    if name in (">T", "<T"):
        (child,) = children
        outer, inner = ("/", "\\") if name == ">T" else ("\\", "/")
        assert parent == (parent[0], outer, (parent[0], inner, child))
        return
    left, right = children
    if name == "conj":
        assert left[0] in ("conj", ",", ";", ":", ".") and parent == [right]
    elif name == "coord":
        assert right == [left] and parent == left
    elif name == "punctL":
        assert is_punctuation(left) and parent == right
    elif name == "punctR":
        assert is_punctuation(right) and parent == left
    elif name == "glue":
        assert parent == left
    else:
        assert parent == composed(name, left, right)


def check_tree(tree, length, special_rules=None):
    """Assert that the tree covers `length` words and that each node follows from its children by its named rule."""
    assert (tree.start, tree.end) == (0, length)
    for node in tree.nodes():
        try:
            check_node(node, special_rules)
        except AssertionError as error:
            children = " ".join(str(child.category) for child in node.children)
            raise AssertionError(f"{node.rule} does not derive {node.category} from {children}") from error
