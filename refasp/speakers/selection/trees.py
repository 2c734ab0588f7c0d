"""Decision trees over discriminatory powers: scikit-learn's, in place of Weka's J48."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from refasp.speakers.selection.contrast import Contrast

# J48 also wants two instances in a leaf.
_LEAF_SIZE = 2
# The bits an instance that a split must gain, to stay. Cross-validation on the training data
# takes the first of these that comes within a standard error of the best.
_PRUNINGS = (0.3, 0.1, 0.03, 0.01, 0.003)
_FOLDS = 5


class Split(NamedTuple):
    """`low` is for an attribute that rules out at most `limit` distractors. A list in JSON."""

    attribute: str
    limit: int
    low: "DecisionTree"
    high: "DecisionTree"


# A leaf is the number of a class.
DecisionTree: TypeAlias = Split | int


def grow(
    contrasts: Sequence[Contrast], classes: Sequence[int], attributes: Sequence[str]
) -> DecisionTree:
    import numpy as np
    from sklearn.model_selection import GridSearchCV, KFold
    from sklearn.tree import DecisionTreeClassifier

    if len(set(classes)) == 1 or not attributes:
        return max(sorted(set(classes)), key=classes.count)
    powers = np.array([list(map(contrast.power, attributes)) for contrast in contrasts])
    search = GridSearchCV(
        DecisionTreeClassifier(criterion="entropy", min_samples_leaf=_LEAF_SIZE, random_state=0),
        {"ccp_alpha": _PRUNINGS},
        cv=KFold(min(_FOLDS, len(classes)), shuffle=True, random_state=0),
        refit=_simplest,
    )
    with warnings.catch_warnings():
        # With few instances and many orders, scikit-learn suspects a regression problem.
        warnings.simplefilter("ignore", UserWarning)
        learner = search.fit(powers, np.array(classes)).best_estimator_
    nodes = learner.tree_

    def subtree(node: int) -> DecisionTree:
        if nodes.children_left[node] < 0:
            return int(learner.classes_[nodes.value[node].argmax()])
        low, high = subtree(nodes.children_left[node]), subtree(nodes.children_right[node])
        split = Split(attributes[nodes.feature[node]], int(nodes.threshold[node]), low, high)
        return low if low == high else split

    return subtree(0)


def _simplest(trials: dict[str, Any]) -> int:
    means = trials["mean_test_score"]
    error = trials["std_test_score"][means.argmax()] / _FOLDS**0.5
    return int((means >= means.max() - error).argmax())


def decode(data: Any, classes: int) -> DecisionTree:
    if isinstance(data, int):
        return range(classes).index(data)
    attribute, limit, low, high = data
    return Split(str(attribute), int(limit), decode(low, classes), decode(high, classes))


def classify(tree: DecisionTree, contrast: Contrast) -> int:
    while isinstance(tree, Split):
        tree = tree.low if contrast.power(tree.attribute) <= tree.limit else tree.high
    return tree


def lines(tree: DecisionTree, name: Callable[[int], str]) -> Iterator[str]:
    """The tree in the layout of the paper's figures."""
    if not isinstance(tree, Split):
        yield f": {name(tree)}"
        return
    for sign, branch in (("<=", tree.low), (">", tree.high)):
        test = f"d_{tree.attribute} {sign} {tree.limit}"
        if isinstance(branch, Split):
            yield test
            yield from (f"    {line}" for line in lines(branch, name))
        else:
            yield f"{test}: {name(branch)}"
