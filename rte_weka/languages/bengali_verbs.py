"""Bengali verb forms: negation written onto the verb, and the literary (sadhu) style."""

import regex

from rte_weka.languages.base import by_word, pattern, word_set
from rte_weka.languages.text import normalised

_SURELY_NEGATIVE = pattern(
    r".(?:ে|য়|ই|ন)নি$|..(?:বে|বো|বেন|ছে|ছি|ছেন|ছিল|ছিলেন|লেন|লাম)না$|^হ(?:বে|লো|ল|য়)না$"
)
_NOT_NEGATIVE = word_set("আইনি বেআইনি ফেনি শ্রেনি ট্রেনি বেনি খামেনি খোমেনি ইয়েমেনি ইউক্রেনি")
# Many nouns end like these forms, so they count only on a verb that is known.
_COMMON_ROOTS = word_set(
    "কর দেখ বল শুন শোন জান পার আস লিখ লেখ পড় বুঝ বোঝ রাখ ভাব থাক চল ধর কিন আন ডাক খেল মান শিখ "
    "ফির উঠ ওঠ বস ছাড় খুল ভুল মার হার জিত পাঠা ঘুমা"
)
_NEGATIVE_FORMS = word_set("যায়না পায়না দেয়না নেয়না খায়না চাইনা যাইনা পাইনা যাবনা দাওনি যাওনি পাওনি") | {
    root + ending for root in _COMMON_ROOTS for ending in word_set("িনি োনি নি েনা িনা োনা েননা বনা লনা")
} - word_set("করোনা মারিনা")


def has_negation(form: str) -> bool:
    if form in _NEGATIVE_FORMS:
        return True
    return bool(_SURELY_NEGATIVE.search(form)) and form not in _NOT_NEGATIVE


def affirmed(form: str) -> str:
    return form[:-2] if has_negation(form) else form


_LITERARY = pattern(r"(.+?)[িই](তেছ|য়াছ|য়া$|বার$|[লবত])(\p{M}?[নম]?|িল.*)$")
# Only a few verbs have one syllable before ই.
_LOANWORD = pattern("(?!(?:[হলক]|[যখপচগ]া|[শধ]ু)ই).\\p{M}?ই")
_MODERN_TENSES = {
    normalised(literary): normalised(modern).split()
    for literary, modern in {
        "তেছ": "ছ চ্ছ িচ্ছ ইছ",
        "য়াছ": "েছ য়েছ িয়েছ",
        "য়া": "ে য়ে িয়ে",
        "বার": "ার বার ওয়ার",
        "ল": "ল ইল",
        "ব": "ব ইব",
        "ত": "ত ইত",
    }.items()
}
_IRREGULAR_ROOTS = {"আস": ("এ", "এস"), "যা": ("গি", "গে"), "ল": ("নি", "নে"), "দ": ("দে",)}
_LITERARY_WORDS = by_word({"থেকে": "হইতে", "সঙ্গে": "সহিত", "কাছে": "নিকট নিকটে", "এটা": "ইহা"})
_LITERARY_PRONOUN = regex.compile("^(তাঁ?|যাঁ?|কা)হা")


def _modern_roots(root: str) -> set[str]:
    short = root.removesuffix("হ") or root
    raised = {each.replace("া", "ে", 1).replace("আ", "এ") for each in (root, short)}
    return {root, short, root.removesuffix("া"), *raised, *_IRREGULAR_ROOTS.get(root, ())}


def colloquial(form: str) -> frozenset[str]:
    """Guesses that keep the tense and the person, so that a match is the same form."""
    guesses = {_LITERARY_WORDS.get(form, form), _LITERARY_PRONOUN.sub(r"\1", form)}
    if (verb := _LITERARY.fullmatch(form)) and not _LOANWORD.match(form):
        root, tense, person = verb.groups()
        guesses |= {
            modern + ending + each
            for modern in _modern_roots(root)
            for ending in _MODERN_TENSES[tense]
            for each in (person, person or "ো")
        }
    return frozenset(guesses - {form})
