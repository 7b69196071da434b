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
Set TypingSpeed 70ms

Hide
Type "cd $(mktemp -d) && export XDG_CONFIG_HOME=$PWD/config COLORTERM=truecolor && clear"
Enter
Show

# VHS claims sixel but records none, so the card is drawn in text.
Type "cardwright demo --preview text"
Enter
Wait+Screen /Decks 1.12/
Sleep 2s

# Accept three fixes, reject a guess, accept what is sure elsewhere, and write.
Enter
Sleep 2s
Type@1.2s "yyy"
Sleep 2s
Type "n"
Sleep 1.2s
Type "S"
Sleep 2s
Type "w"
Wait+Screen /Wrote 12 decks/
Sleep 2.5s

# Edit a card beside its preview.
Type "2"
Sleep 1.5s
Down@300ms 3
Enter
Sleep 1s
Down
Ctrl+E
Backspace 2
Sleep 400ms
Type@400ms "RR"
Sleep 1s
Down 2
Ctrl+E
Enter
Tab
Type "Kindle 2R: Draw a card."
Sleep 1.5s
Ctrl+S
Sleep 1s

# Render the set.
Escape
Sleep 500ms
Type "R"
Wait+Screen /Wrote 22 images/
Sleep 3s
