# `vhs demo.tape` records the README's animation and the manual's pictures of the screen. It needs cardwright on the PATH.
Output docs/images/demo.gif
Require cardwright

Set Shell bash
Set FontFamily "DejaVu Sans Mono"
Set FontSize 14
Set Width 1180
Set Height 560
Set Padding 10
Set Framerate 12
Set TypingSpeed 60ms

# Tuning needs to know how often each card is played. ranks.jsonl has EDHREC's ranks of the demo's cards, from Scryfall.
Hide
Type "ranks=$PWD/docs/images/ranks.jsonl && cd $(mktemp -d) && export XDG_CONFIG_HOME=$PWD/.config COLORTERM=truecolor"
Enter
Type `cardwright demo . < /dev/null && echo "cards = ['Manalink.csv', '$ranks']" > cardwright.toml`
Enter
Type `printf '4 Llanowar Elves\n4 Grizzly Bears\n2 Craw Wurm\n4 Giant Growth\n' > Woodland.txt && clear`
Enter
Sleep 1s
Show

# VHS claims sixel but records none, so the card is drawn in text.
Type "cardwright demo . --preview text"
Enter
Wait+Screen /Decks 1.14/
Sleep 2s

# Accept two fixes, and what is sure elsewhere.
Enter
Sleep 2s
Screenshot docs/images/repairing.png
Type@1s "yy"
Type "S"
Sleep 1.5s

# Choose stand-ins.
Type "M"
Sleep 2.5s
Type@1.5s "jy"
Type "A"
Sleep 1.5s
Escape
Sleep 500ms
Escape
Sleep 500ms

# Have a short deck filled, and look at its figures.
Type "/woodland"
Enter
Enter
Sleep 1.5s
Type "P"
Sleep 1.5s
Enter
Sleep 2s
Screenshot docs/images/tuning.png
Sleep 1s
Type@1.5s "yn"
Type "A"
Sleep 1s
Escape
Sleep 500ms
Enter
Type "i"
Sleep 3s

# Accept a wording fix.
Type "2"
Sleep 1.5s
Type "P"
Sleep 2.5s
Type "y"
Sleep 1s
Enter
Sleep 1s

# Type a saga beside its preview.
Type "a"
Sleep 700ms
Type "saga"
Enter
Sleep 1s
Type "The Long Dusk"
Enter
Type "2B"
Enter
Enter
Type "Each player mills 2 cards."
Sleep 1.5s
Ctrl+O
Sleep 1s
Ctrl+E
Enter
Type "II - Draw a card."
Sleep 1.5s
Screenshot docs/images/designing.png
Sleep 500ms
Ctrl+S
Sleep 1s

# Render the set.
Escape
Sleep 500ms
Type ":render"
Enter
Wait+Screen /Wrote 2. images/
Sleep 3s
