"""English verbs: telling one from a noun, and making it agree with "you" or "they"."""

import re

_IRREGULAR = {"is": "are", "was": "were", "has": "have", "does": "do"}
_ENDS_IN_E = re.compile(r"^(un|be|re)?[dltv]ies$|(^ache|cache|shoe|^hoe|^toe|tiptoe|canoe)s$")
_NO_VERB = re.compile(r"(ss|ous|['’]s)$|^(as|his|its|this|us|thus|yes|plus|hers|ours|yours|theirs)$")

AUXILIARIES = {
    *_IRREGULAR,
    *_IRREGULAR.values(),
    "had",
    "did",
    "can",
    "could",
    "will",
    "would",
    "must",
    "may",
}

# What may stand between a subject and its verb, besides words that end in -ly.
_ADVERBS = set(
    """
    afterwards again all almost alone already also always at both but either even finally first half
    however instead just last later neither nevertheless never now often once perhaps quite rather seldom
    somehow sometimes soon still then therefore thus too yet
    """.split()
)

# Only a later verb in a sentence is looked up here. The first is known by its place after the subject.
_COMMON = set(
    """
    accept accuse add admit agree aim allow answer apologise apologize appear approach argue arrest arrive
    ask attack await beam beat beckon become beg begin believe bend bite bleed blink blow blush bolt bow
    break breathe bring brush burn burst bury buy call calm carry catch change charge chase check cheer choose
    chuckle clap clean clear climb cling close clutch collapse come complain confess consider continue cough
    count cover crawl creep cross crouch cry curse cut dance dare dart dash decide decline demand deny
    depart descend die dig disappear discover dive dodge doze drag draw dream dress drift drink drive drop
    drown duck eat emerge enter escape examine exit explain fade fail faint fall falter fear feed feel fetch
    fight fill find finish fire flee flinch fling fly fold follow forget forgive freeze frown fumble gain
    fix flush focus fuss
    gasp gather gaze get giggle give glance glare go grab grasp greet grin grip groan grow growl grumble
    grunt guess hand hang hate head hear help hesitate hide hiss hit hold hope hum hunt hurl hurry ignore
    insist inspect join jump keep kick kill kiss kneel knock know land laugh lay lead lean leap learn leave
    lend let lie lift light like limp linger listen live lock look lose love lower lunge make march marry
    mean meet mention miss move mumble murmur mutter need nod notice obey offer open order pace pack pass
    pause pay peer pick place plant play plead plunge pocket point ponder pour pray press pretend promise
    prowl pull push put raise reach read realise realize recall recognise recognize recoil recover refuse
    regret relax release remain remember remove repeat replace reply rest retire retreat return ride ring
    rise roar roll row rub run rush say scatter scowl scratch scream scribble search see seem seize sell
    send set settle shake shiver shoot shout shove show shriek shrug shudder shuffle shut sigh sign sing
    sink sip sit skip slam sleep slide slink slip slump smell smile smirk smoke snap snatch sneak sneer
    sneeze sniff snore sob speak spend spill spin spit spot spring stab stagger stammer stamp stand stare
    start stay steal step stiffen stir stoop stop storm straighten stretch stride strike stroll struggle
    study stumble suggest surrender suspect swallow sway swear sweat sweep swim swing take talk tap taste
    tear tell thank think threaten throw thrust tie tiptoe toss touch tremble trip trust try tuck tug turn
    twist understand unfold unlock untie vanish wait wake walk wander want warn wash watch wave wear weep
    whisper whistle win wince wink wipe wish withdraw wonder work worry wrap write yawn yell yield
    """.split()
)


def is_adverb(word: str) -> bool:
    return word in _ADVERBS or (word.endswith("ly") and word not in _COMMON)


def plural_of(word: str) -> str | None:
    """The form for "you" of a word that could be a verb for "she", as `goes` gives `go`."""
    stem, negation = (word[:-3], word[-3:]) if word[-3:] in ("n't", "n’t") else (word, "")
    if stem in _IRREGULAR:
        return _IRREGULAR[stem] + negation
    if not (word.endswith("s") and word.islower()) or _NO_VERB.search(word) or word in _ADVERBS:
        return None
    if _ENDS_IN_E.search(word):
        return word[:-1]
    if word.endswith("ies"):
        return word[:-3] + "y"
    if word.endswith("quizzes"):
        return word[:-3]
    return word[:-2] if re.search(r"(ss|sh|ch|x|zz|tz|o|focus)es$", word) else word[:-1]


def is_known_singular(word: str) -> bool:
    plural = plural_of(word)
    return plural is not None and (plural in _COMMON or re.sub("n.t$", "", plural) in AUXILIARIES)


def is_known_plural(word: str) -> bool:
    return word in _COMMON or word in AUXILIARIES
