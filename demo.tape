# Records the README's animation: `vhs demo.tape`, with cardwright on the PATH.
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

Hide
Type "cd $(mktemp -d) && export XDG_CONFIG_HOME=$PWD/config COLORTERM=truecolor && clear"
Enter
Show

# VHS claims sixel but records none, so the card is drawn in text.
Type "cardwright demo --preview text"
Enter
Wait+Screen /Decks 1.13/
Sleep 2s

# Decline the download.
Escape
Sleep 500ms

# Accept two fixes, and what is sure elsewhere.
Enter
Sleep 2s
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

# Tune a deck beside its figures.
Type "/lamplighters"
Enter
Enter
Sleep 1.5s
Ctrl+S
Sleep 1.5s
Type "a"
Type "o:destroy o:creature c:b"
Sleep 1.5s
Enter
Sleep 1s
Escape
Sleep 500ms
Type "i"
Sleep 3s
Type ":lands"
Enter
Sleep 2s
Type "y"
Sleep 1s
Type "w"
Wait+Screen /Wrote 13 decks/
Sleep 2s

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
Ctrl+S
Sleep 1s

# Render the set.
Escape
Sleep 500ms
Type ":render"
Enter
Wait+Screen /Wrote 23 images/
Sleep 3s
