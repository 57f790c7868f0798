"""The English words that the rules for raw text know."""

import gzip
from functools import cache
from importlib.metadata import distribution

from ...modeling.word_spelling import plain_spelling


def words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# What follows these belongs with them, so they never end a sentence.
LEADING_ABBREVIATIONS = words(
    """Mr Mrs Ms Messrs Mme Mlle Dr Drs Prof Mt Ft Gen Col Lt Sgt Capt Cpl Maj Adm Cmdr Sen Sens Rep Reps Gov Pres Rev
    Hon Fr mr mrs dr prof vs Vs v cf Cf viz e.g E.g i.e I.e eg ie approx Approx P.S p.s PS ps incl esp Esp Attn Fig Figs
    Eq Eqs"""
)
# Those that are also words, such as "Sat" and "Mass", are left out.
ABBREVIATIONS = LEADING_ABBREVIATIONS | words(
    """St Jr Sr Esq Inc Ltd Pvt Co Cos Corp Bros Dept Univ Assn Ave Blvd Rd Hwy Ste Tel Ext Vol Vols Jan Feb Mar Apr Jun
    Jul Aug Sep Sept Oct Nov Dec Mon Tue Tues Thu Thur Thurs Fri Ala Ariz Calif Colo Conn Fla Ga Kan Ky Md Mich Minn Neb
    Nev Okla Tenn Tex Va Vt Wis Wyo st jr sr inc ltd co corp dept govt etc ect al ibid Ibid pp vol vols eds ext sp
    spp"""
)
BEFORE_NUMBERS = words("no. nos. fig. figs. eq. p. ch. chap. sec. art. ref. ca. c. op. tab. para. rs.")

# With a capital, these words start a sentence far more often than they continue a name.
OPENERS = words(
    """A About According Actually After Afterwards Again All Almost Already Also Although Always Among An And Another
    Any Anybody Anyone Anything Anyway Are As At Because Before Besides Both But By Can Could Despite Did Do Does During
    Each Either Even Eventually Every Everybody Everyone Everything Few Finally For Fortunately From Furthermore Had Has
    Have He Hence Her Here His How However I If In Indeed Instead Is It Its Just Later Let Many Maybe Meanwhile Moreover
    Most Much My Neither Never Nevertheless No Nobody None Nor Not Nothing Now Of Often On Once One Only Or Other Others
    Otherwise Our Perhaps Please Several She Should Since So Some Somebody Someone Something Sometimes Soon Still Such
    Suddenly Thank Thanks That The Their Then There Therefore These They This Those Though Thus To Today Tomorrow
    Unfortunately Unless Until Was We Were What Whatever When Where Whether Which While Who Why With Without Would Yes
    Yesterday Yet You Your"""
)
# A phrase cannot end with one of these, unless a preposition is stranded.
DANGLING = words(
    """a an the my your our their its every and or but nor because although whether if than whose of for with from by at
    in on to into onto upon as between among during against towards toward despite"""
)
# After one of these, a single capital is no initial of a name.
LETTERED = words(
    """an annex answer appendix axis block building category chapter choice class column company condition exhibit
    experiment factor figure form gate generation grade group hall hepatitis influenza item layer letter level line list
    model option panel part phase plan platform point protein room route row sample scale schedule section series side
    size stage step study table team terminal type unit variant version vitamin vitamins ward wing zone °"""
)
# These go on with a time of day.
AFTER_TIMES = words(
    """Monday Tuesday Wednesday Thursday Friday Saturday Sunday Mon Tue Tues Wed Thu Thur Thurs Fri Sat Sun January
    February March April May June July August September October November December Jan Feb Mar Apr Jun Jul Aug Sep Sept
    Oct Nov Dec Eastern Central Mountain Pacific Greenwich Christmas GMT UTC BST CET CEST EST EDT CST CDT MST MDT PST
    PDT ET CT PT"""
)
# Words that drop their first letters, and what they stand for.
ELIDED = {
    "'bout": "about",
    "'cause": "because",
    "'cept": "except",
    "'cos": "because",
    "'coz": "because",
    "'cuz": "because",
    "'fore": "before",
    "'neath": "beneath",
    "'nother": "another",
    "'nuff": "enough",
    "'round": "around",
    "'till": "until",
    "'tween": "between",
}
CLIPPED = {"o'": "of", "ol'": "old", "an'": "and", "lil'": "little"}

_TABLE = "lemminflect/resources/lemma_lu.csv.gz"
_FUNCTION_WORDS = DANGLING | {word.lower() for word in OPENERS} | words("cannot him them us me itself themselves")


@cache
def _dictionary() -> frozenset[str]:
    """lemminflect's table is read here, since importing that package also imports spaCy and torch if they are there."""
    with gzip.open(str(distribution("lemminflect").locate_file(_TABLE)), "rt", encoding="utf-8") as table:
        return frozenset(row.partition(",")[0] for row in table) | _FUNCTION_WORDS


def is_word(text: str, *, or_name: bool = False) -> bool:
    """Whether it is a common word, in any inflection."""
    word = plain_spelling(text)
    return word.lower() in _dictionary() or (or_name and word.title() in _dictionary())


def is_inflected(text: str) -> bool:
    """As `Sailors` and `Luckily` are, and few names."""
    return text.endswith(("s", "ly", "ing", "ed")) and is_word(text)


def in_full(word: str) -> str:
    """The word with the letters that its apostrophe stands for, as `singing` for `singin'`."""
    lower = word.lower()
    full = ELIDED.get(lower) or CLIPPED.get(lower)
    if not full:
        return word[:-1] + ("G" if word.isupper() else "g") if lower.endswith("in'") else word
    return full.capitalize() if word.strip("'")[0].isupper() else full
