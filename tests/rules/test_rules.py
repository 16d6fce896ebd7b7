"""Tables of model-written pairs: sound ones raise nothing, and faulty ones name their fault."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tirgum.languages import Direction
from tirgum.rules import find_errors


def errors_of(source, target, languages="en he"):
    return find_errors([source], [target], Direction.of(*languages.split()))[0]


def quoted(source, target, languages="en he"):
    texts = {"source": source, "target": target}
    return [
        (error["type"], texts[error["side"]][error["start"] : error["end"]])
        for error in errors_of(source, target, languages)
    ]


SOUND = [
    ("I have 3 cats.", "יש לי שלושה חתולים."),
    ("She is twenty-five.", "היא בת 25."),
    ("Wait 2 days.", "חכו יומיים."),
    ("Back in 1 hour", "חוזר בעוד שעה"),
    ("It costs $1,250.50.", "זה עולה 1,250.50 דולר."),
    ("We raised 2,500,000 shekels.", "גייסנו 2.5 מיליון שקלים."),
    ("Doors open at 7:30 pm.", "הדלתות נפתחות ב-19:30."),
    ("Due on 03/14/2026", "לתשלום עד 14.3.2026"),
    ("Due on March 14, 2026", "לתשלום עד 14/03/2026"),
    ("It is 10 miles away.", "זה במרחק 16 קילומטר."),
    ("It is 45 miles (72 kilometers) away.", "זה במרחק 72 קילומטר."),
    ("Save 50% today", "חסכו 50% היום"),
    ("Heading 1", "כותרת 1"),
    ("3D view", "תצוגה תלת־ממדית"),
    ("Hello, {name}!", "שלום, {name}!"),
    ("%s deleted %d files", "%2$d קבצים נמחקו על ידי %1$s"),
    ("$1 moved $2", "$2 הועבר על ידי $1"),
    ("$1 {{PLURAL:$1|page|pages}}", "{{PLURAL:$1|דף אחד|$1 דפים}}"),
    ("{n, plural, one {# file} other {# files}}", "{n, plural, one {קובץ אחד} other {# קבצים}}"),
    ("Click <b>Save</b> or <i>Undo</i>", "לחצו על <i>ביטול</i> או על <b>שמירה</b>"),
    ('<a href="/x" title="Help">Help</a>', '<a href="/x" title="עזרה">עזרה</a>'),
    ("<none>", "<ללא>"),
    ("~File", "~קובץ"),
    ("Export as PDF", "ייצוא כ־PDF"),
    ("Open Google Drive", "פתיחת Google Drive"),
    ("See https://example.com/help.", "ראו https://example.com/help."),
    ("No, no, no!", "לא, לא, לא!"),
    ("Tom's escaped.", "תום נמלט."),
    ("Peace be with you.", "שָׁלוֹם עֲלֵיכֶם."),
    ("The Russian word is да.", "המילה ברוסית היא да."),
    *(
        (text, text)
        for text in [
            "PDF",
            "%s: %d",
            "42",
            "Ctrl+Shift+S",
            "60 Hz",
            "dd/mm/yyyy",
            "config.yaml",
            "…",
        ]
    ),
    ("More than 77,000 views", "조회 수 7만 7천 이상", "en ko"),
    ("360,000 people", "36万人", "en zh"),
    ("It grew in the 1950s.", "它在 20 世纪 50 年代发展了。", "en zh"),
    ("It grew in the 1890s.", "它在19世纪90年代发展了。", "en zh"),
    ("820,000 people", "820 ألف شخص", "en ar"),
    ("1.5 million people", "1,5 Millionen Menschen", "en de"),
    ("It has 3 rooms.", "Es hat drei Zimmer.", "en de"),
    ("în secolul XIX", "in the 19th century", "ro en"),
    ("Louis XIV died in 1715.", "לואי ה-14 מת ב-1715.", "en he"),
    ("It costs 1,299.99 euros.", "Il coûte 1 299,99 euros.", "en fr"),
    ("I do not know where he lives.", "Ne znam gde on živi i šta radi.", "en hr"),
    ("I do not know where he lives.", "Jeg ved ikke, hvor han bor.", "en nb"),
    ("I do not know where he lives.", "Ou te le iloa po o fea e nofo ai.", "en sm"),
    ("Thanks", "Danke", "en de"),
    ("Restaurant menu", "Menu du restaurant", "en fr"),
]

FAULTY = [
    (("I have 3 cats.", "יש לי 4 חתולים."), [("numeral", "4"), ("numeral", "3")]),
    (("I have 3 cats.", "יש לי ארבעה חתולים."), [("numeral", "ארבעה"), ("numeral", "3")]),
    (("I have six cats.", "יש לי שבעה חתולים."), [("numeral", "שבעה"), ("numeral", "six")]),
    (("Take 2.5 mg.", "יש ליטול 25 מ״ג."), [("numeral", "25"), ("numeral", "2.5")]),
    (("It is -5 outside.", "בחוץ 5 מעלות."), [("numeral", "5"), ("numeral", "5")]),
    (("Meet at 7 pm.", "נפגשים ב-20:00."), [("numeral", "20:00"), ("numeral", "7")]),
    (("On 1 October", "ב-10 באוקטובר"), [("numeral", "10"), ("numeral", "1")]),
    (("10 miles away", "במרחק 16 מייל"), [("numeral", "16"), ("numeral", "10")]),
    (("Go to step 1", "עברו לשלב"), [("numeral", "1")]),
    (("Pay 40 shekels.", "שלמו שקלים."), [("numeral", "40")]),
    (("Pay now.", "שלמו 40 עכשיו."), [("numeral", "40")]),
    (("5 billion", "5 מיליון"), [("numeral", "5 מיליון"), ("numeral", "5 billion")]),
    (("5 billion", "5 Millionen", "en de"), [("numeral", "5 Million"), ("numeral", "5 billion")]),
    (("300,000 people", "300 Menschen", "en de"), [("numeral", "300"), ("numeral", "300,000")]),
    (("Hello, {name}!", "שלום!"), [("placeholder", "{name}")]),
    (("Hello, {name}!", "שלום, {שם}!"), [("placeholder", "{name}")]),
    (("Hello, %s!", "שלום, s%!"), [("placeholder", "%s")]),
    (("%s has %d", "%d יש ל-%s"), [("placeholder", text) for text in ("%d", "%s", "%s", "%d")]),
    (("Ask $1 now", "שאלו את $2"), [("placeholder", "$2"), ("placeholder", "$1")]),
    (("{{PLURAL:$1|page|pages}}", "{{PLURAL:$2|דף|דפים}}"), [("placeholder", "$2")]),
    (("Click <b>Save</b>", "לחצו על <b>שמירה"), [("tag", "</b>")]),
    (("Click <b>Save</b>", "לחצו על </b>שמירה<b>"), [("tag", "</b>")]),
    (('<g id="1">Hi</g>', '<g id="2">היי</g>'), [("tag", '<g id="2">'), ("tag", '<g id="1">')]),
    (("The file is ready.", "הקובץ 文件 מוכן."), [("language", "文件")]),
    (
        ("Close it before you leave the room.", "סגרו אותו before you leave the room."),
        [("untranslated", "before you leave the room")],
    ),
]

USELESS = [
    ("empty", "Good morning.", ""),
    ("empty", "Good morning.", " \u200f\t"),
    ("empty", "Good morning.", "..."),
    ("empty", "", "בוקר טוב."),
    ("untranslated", "Good morning.", "Good morning."),
    ("untranslated", "Good morning.", "good  morning"),
    ("untranslated", "我想回家。", "我想回家。", "zh en"),
    ("untranslated", "Read more", "Read more", "en de"),
    ("repetition", "I want to go home.", "אני רוצה רוצה רוצה רוצה ללכת הביתה."),
    ("repetition", "I want to go home.", "אני רוצה ללכת הביתה. אני רוצה ללכת הביתה."),
    ("repetition", "I want to go home.", "我想回家回家回家回家回家", "en zh"),
    ("language", "I want to go home.", "أريد أن أذهب إلى البيت."),
    ("language", "I want to go home.", "Je veux rentrer chez moi."),
    ("language", "I do not want to go home.", "איך וויל ניט גיין אַהיים."),
    ("language", "I want to go home.", "Je veux rentrer chez moi.", "en de"),
    ("language", "Je veux rentrer chez moi.", "אני רוצה ללכת הביתה."),
    ("encoding", "Good morning.", "בוקר ט\ufffdב."),
    ("encoding", "Good morning.", "בוקר טוב".encode().decode("cp1252", "replace")),
    ("encoding", "Good morning.", "בוקר טוב".encode().decode("cp1255", "replace")),
    ("encoding", "Many greetings", "Viele Grüße".encode().decode("cp1252"), "en de"),
    ("encoding", "Good morning.", "Доброе утро".encode().decode("cp1251"), "en ru"),
]


@pytest.mark.parametrize("pair", SOUND)
def test_a_sound_pair_raises_nothing(pair):
    assert quoted(*pair) == []


@pytest.mark.parametrize(("pair", "expected"), FAULTY)
def test_a_fault_is_pointed_at_and_left_to_an_editor(pair, expected):
    assert quoted(*pair) == expected
    assert {error["severity"] for error in errors_of(*pair)} == {"major"}


@pytest.mark.parametrize("case", USELESS)
def test_a_useless_pair_is_critical(case):
    kind, *pair = case
    assert (kind, "critical") in [(e["type"], e["severity"]) for e in errors_of(*pair)]


@pytest.mark.parametrize(
    "name", ["Firefox", "Times New Roman", "Microsoft Excel Binary Workbook", "null", "Cancel"]
)
def test_a_copy_that_may_be_a_name_is_left_to_an_editor(name):
    assert [(e["type"], e["severity"]) for e in errors_of(name, name)] == [
        ("untranslated", "major")
    ]


@pytest.mark.parametrize(
    ("text", "direction", "severity"),
    [
        ("Moss, Ada. A Short History of Northern Rivers.", "en de", "major"),
        ("Moss, Ada. A Short History of Northern Rivers.", "en he", "critical"),
        ("Ada Moss wrote a short history of northern rivers.", "en de", "critical"),
        ("Die Regierung plant Gesetze gegen Lärm.", "de en", "critical"),
    ],
)
def test_a_copied_citation_is_left_to_an_editor_who_can_read_it(text, direction, severity):
    found = errors_of(text, text, direction)
    assert [e["severity"] for e in found if e["type"] == "untranslated"] == [severity]


@pytest.mark.parametrize("target", ["它在19世纪50年代发展了。", "它在20世纪60年代发展了。"])
def test_a_wrong_chinese_decade_is_caught(target):
    assert {e["type"] for e in errors_of("It grew in the 1950s.", target, "en zh")} == {"numeral"}


@given(st.lists(st.integers(0, 10**7), min_size=2, max_size=2, unique=True))
def test_any_changed_figure_is_caught(numbers):
    ours, theirs = numbers
    source = f"The shop sold {ours:,} boxes."
    assert quoted(source, f"החנות מכרה {ours} קופסאות.") == []
    assert ("numeral", str(theirs)) in quoted(source, f"החנות מכרה {theirs} קופסאות.")


PIECES = [*"{}<>/%$1:., -\n😀½٣万", "b", "אב", "שלושה", "ten", "million", "%s", "<b>", "\u05b8"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@given(TEXTS, TEXTS, st.sampled_from(["en he", "he en", "en zh", "de tlh"]))
def test_spans_lie_inside_the_text_as_given(source, target, languages):
    for error in errors_of(source, target, languages):
        text = source if error["side"] == "source" else target
        assert 0 <= error["start"] <= error["end"] <= len(text)


@pytest.mark.parametrize(
    ("folder", "source", "target"),
    [
        ("ntrex128", "newstest2019-src.eng.txt", "newstest2019-ref.heb.txt"),
        ("tatoeba-eng-heb", "tatoeba-test-v2021-08-07.eng", "tatoeba-test-v2021-08-07.heb"),
    ],
)
def test_professional_text_raises_few_alarms(data_dir, folder, source, target):
    sides = [
        (data_dir / folder / name).read_text(encoding="utf-8").split("\n")[:1500]
        for name in (source, target)
    ]
    assert sum(map(bool, find_errors(*sides, Direction.of("en", "he")))) < 15
