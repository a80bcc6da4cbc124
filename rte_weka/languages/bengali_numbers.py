"""Bengali number words. Each of the first hundred has its own name."""

from rte_weka.languages.base import Counting, by_word, word_set
from rte_weka.languages.text import normalised

_FROM_ZERO = """
    শূন্য এক দুই,দু তিন চার পাঁচ ছয় সাত আট নয়
    দশ এগারো,এগার বারো তেরো,তের চৌদ্দ,চোদ্দ পনেরো,পনের ষোলো,ষোল সতেরো,সতের আঠারো,আঠার উনিশ,ঊনিশ
    বিশ,কুড়ি একুশ বাইশ তেইশ চব্বিশ পঁচিশ ছাব্বিশ সাতাশ আটাশ,আঠাশ উনত্রিশ,ঊনত্রিশ
    ত্রিশ,তিরিশ একত্রিশ বত্রিশ তেত্রিশ চৌত্রিশ পঁয়ত্রিশ ছত্রিশ সাঁইত্রিশ আটত্রিশ উনচল্লিশ,ঊনচল্লিশ
    চল্লিশ একচল্লিশ বিয়াল্লিশ তেতাল্লিশ চুয়াল্লিশ পঁয়তাল্লিশ ছেচল্লিশ সাতচল্লিশ আটচল্লিশ উনপঞ্চাশ,ঊনপঞ্চাশ
    পঞ্চাশ একান্ন বাহান্ন,বায়ান্ন তিপ্পান্ন চুয়ান্ন পঞ্চান্ন ছাপ্পান্ন সাতান্ন আটান্ন উনষাট,ঊনষাট
    ষাট একষট্টি বাষট্টি তেষট্টি চৌষট্টি পঁয়ষট্টি ছেষট্টি সাতষট্টি আটষট্টি উনসত্তর,ঊনসত্তর
    সত্তর একাত্তর বাহাত্তর তিয়াত্তর চুয়াত্তর পঁচাত্তর ছিয়াত্তর সাতাত্তর আটাত্তর উনআশি,ঊনআশি
    আশি একাশি বিরাশি তিরাশি চুরাশি পঁচাশি ছিয়াশি সাতাশি অষ্টাশি,আটাশি উননব্বই,ঊননব্বই
    নব্বই একানব্বই বিরানব্বই তিরানব্বই চুরানব্বই পঁচানব্বই ছিয়ানব্বই সাতানব্বই আটানব্বই নিরানব্বই
"""
_SMALL = {
    word: float(value)
    for value, spellings in enumerate(normalised(_FROM_ZERO).split())
    for word in spellings.split(",")
} | {normalised("দেড়"): 1.5, normalised("আড়াই"): 2.5}
_MAGNITUDES = {
    word: float(value)
    for word, value in by_word(
        {
            "1e2": "শ শো শত",
            "1e3": "হাজার সহস্র",
            "1e5": "লাখ লক্ষ",
            "1e6": "মিলিয়ন",
            "1e7": "কোটি",
            "1e9": "বিলিয়ন",
        }
    ).items()
}
_JOINED = {
    small + magnitude: value * times
    for small, value in _SMALL.items()
    for magnitude, times in _MAGNITUDES.items()
    if value < 20
}
_COUNTERS = word_set("টি টা টো টির জন জনের জনকে জনে")
_DOUBTFUL = {normalised("নয়"): "9", "এক": "1"}  # also "is not", and "a"
_OTHER_WORDS = word_set("একটি একটা একটির শটি শটা শটির") | _DOUBTFUL.keys()
_GENITIVES = {word + "ের": value for word, value in _MAGNITUDES.items()} | {"কোটির": 1e7}

NUMBERS = {
    word + counter: f"{value:.1f}".removesuffix(".0")
    for word, value in (_JOINED | _SMALL | _MAGNITUDES | _GENITIVES).items()
    for counter in ("", *_COUNTERS)
    if word + counter not in _OTHER_WORDS
}

COUNTING = Counting(
    units=by_word(
        {
            "taka": "টাকা টাকার টাকায়",
            "dollar": "ডলার ডলারের ডলারে",
            "rupee": "রুপি রুপির রুপিতে",
            "pound": "পাউন্ড পাউন্ডের পাউন্ডে",
            "euro": "ইউরো ইউরোর ইউরোতে",
            "percent": "শতাংশ শতাংশের শতাংশে",
        }
    ),
    hedges=word_set("প্রায় অন্তত কমপক্ষে বেশি অধিক কম আনুমানিক ছাড়াল ছাড়িয়েছে মধ্যে কয়েক"),
    counters=_COUNTERS,
    doubtful=_DOUBTFUL,
    and_a_half=word_set("সাড়ে"),
)
