"""Names for one thing, of which a figure may print one and its description use another."""

_CALENDAR = """
mon monday, tue tues tuesday, wed wednesday, thu thur thurs thursday, fri friday, sat saturday, sun sunday,
jan january, feb february, mar march, apr april, jun june, jul july, aug august, sep sept september, oct october,
nov november, dec december
"""
# The codes are those of ISO 639.
_LANGUAGES = """
am amharic, ar ara arabic, bg bulgarian, bn ben bengali, ca catalan, cs ces czech, da danish, de deu german,
el ell greek, en eng english, es spa spanish, et estonian, eu basque, fa fas persian farsi, fi fin finnish,
fr fra french, ha hausa, he heb hebrew, hi hin hindi, hu hungarian, id ind indonesian, it ita italian,
ja jpn japanese, ko kor korean, ms malay, nl nld dutch, no norwegian, pl pol polish, pt por portuguese, ro romanian,
ru rus russian, sv swe swedish, sw swa swahili, ta tam tamil, te tel telugu, th tha thai, tr tur turkish,
uk ukr ukrainian, ur urd urdu, vi vie vietnamese, yo yor yoruba, zh zho chinese mandarin
"""
# Only those that do not begin like their country.
_PEOPLES = """
france french, spain spanish, netherlands dutch, switzerland swiss, poland polish, denmark danish, finland finnish,
greece greek, ireland irish, norway norwegian, portugal portuguese, us usa american, uk britain british
"""
_OTHERS = """
female women woman, male men man, avg average averaging, acc accuracy, prec precision, rec recall, α alpha, β beta,
γ gamma, ε epsilon, λ lambda, τ tau
"""


def _synonyms(listing: str) -> dict[str, tuple[str, ...]]:
    synonyms: dict[str, tuple[str, ...]] = {}
    for names in map(str.split, listing.split(",")):
        for name in names:
            synonyms[name] = (*synonyms.get(name, ()), *(other for other in names if other != name))
    return synonyms


SYNONYMS = _synonyms(",".join([_CALENDAR, _LANGUAGES, _PEOPLES, _OTHERS]))
SYNONYMS["weekday"] = tuple(name for day in ("mon", "tue", "wed", "thu", "fri") for name in (day, *SYNONYMS[day]))
SYNONYMS["weekend"] = ("sat", "saturday", "sun", "sunday")
