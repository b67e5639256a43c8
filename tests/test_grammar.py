"""An author's text in the third person, told to the player as "you"."""

import pytest

from sleuth.story.grammar import Mention, told
from sleuth.world.prose import PRONOUNS, read_prose

MENTIONS = {
    "me": Mention("Vale", None, is_character=True, is_you=True),
    "ada": Mention("Ada", PRONOUNS["she"], is_character=True),
    "kit": Mention("Kit", None, is_character=True),
    "to": Mention("the hall", way="north"),
    "far": Mention("the moor"),
}


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("$me goes to $to.", "You go to the hall."),
        ("$me is here, has a cold and doesn't care.", "You are here, have a cold and don't care."),
        (
            "$me tries, dies, lies, unties, kisses, fixes, tiptoes and goes.",
            "You try, die, lie, untie, kiss, fix, tiptoe and go.",
        ),
        (
            "$me half draws, and slowly remembers that the beast sleeps.",
            "You half draw, and slowly remember that the beast sleeps.",
        ),
        ("$me lunges at $ada and misses.", "You lunge at Ada and miss."),
        ("$me takes the key, then oils the hinge.", "You take the key, then oil the hinge."),
        ("$me, pale and shaking, hurries out.", "You, pale and shaking, hurry out."),
        ("A board creaks, and $me slips away.", "A board creaks, and you slip away."),
        ("$ada whispers that $me is the murderer.", "Ada whispers that you are the murderer."),
        ("$ada thinks $me was there.", "Ada thinks you were there."),
        (
            "$me stands up, dusts off a hat, and always frets.",
            "You stand up, dust off a hat, and always fret.",
        ),
        ("$me, who has not slept, yawns.", "You, who have not slept, yawn."),
        (
            "$ada looks at $me, who blushes and drops a hat.",
            "Ada looks at you, who blush and drop a hat.",
        ),
        ("Has $me been here? What does $me want?", "Have you been here? What do you want?"),
        ("$me's been here, and $me's not afraid.", "You've been here, and you're not afraid."),
        ("$me pauses — listens — and moves on.", "You pause — listen — and move on."),
        ("$me (still damp) either sneezes or snores.", "You (still damp) either sneeze or snore."),
        ("$ada bows. $ada.They sits.", "Ada bows. She sits."),
        # Nouns, and the verbs of other subjects, stay as they are.
        ("$me takes the cups and saucers.", "You take the cups and saucers."),
        ("$me pulls the switch, and lights go out.", "You pull the switch, and lights go out."),
        (
            "$me waits, and footsteps on the stairs grow loud.",
            "You wait, and footsteps on the stairs grow loud.",
        ),
        ("$me takes the knife and forks off the table.", "You take the knife and forks off the table."),
        ("$me strikes, and $ada falls and groans.", "You strike, and Ada falls and groans."),
        (
            "$me opens the door and the cat looks up and hisses.",
            "You open the door and the cat looks up and hisses.",
        ),
        ("As $me enters, the clock strikes and stops.", "As you enter, the clock strikes and stops."),
        ("$me sees that Tom sits and waits.", "You see that Tom sits and waits."),
        ("$ada gives $me flowers.", "Ada gives you flowers."),
        ("$ada lunges at $me and misses.", "Ada lunges at you and misses."),
        ("$me's hands shake. The knife is $me's.", "Your hands shake. The knife is yours."),
        # Speech keeps the name.
        ('"Go, $me," says $ada.', '"Go, Vale," says Ada.'),
        ("'No, $ada,' says $me, and turns away.", "'No, Ada,' you say, and turn away."),
        ('"Why?" $me asks. "Go!" $me leaves.', '"Why?" you ask. "Go!" You leave.'),
        # A pronoun is changed only where it can mean nobody else.
        ("$me drinks, and wipes his chin.", "You drink, and wipe your chin."),
        ("$me kneels, and $ada looks at him.", "Vale kneels, and Ada looks at him."),
        ("$me kneels, and $ada looks at $me.them.", "You kneel, and Ada looks at you."),
        ("$ada wipes $ada.their brow. $ada.they sits.", "Ada wipes her brow. She sits."),
        ("$kit blames $kit.themself. $kit.they sits and weeps.", "Kit blames themself. They sit and weep."),
        ("$me ${me:doth|dost} protest, and ${ada:doth|dost} too.", "You dost protest, and doth too."),
        ("$ada goes $to.way to $to, then $far.way to $far.", "Ada goes north to the hall, then to the moor."),
        ("$to is cold. ${me}s are rare.", "The hall is cold. Vales are rare."),
    ],
)
def test_text_is_told(written, read):
    assert told(read_prose(written, MENTIONS), MENTIONS) == read
