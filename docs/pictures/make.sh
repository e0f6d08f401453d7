#!/usr/bin/env bash
# Makes every picture in this folder, by driving the real program in kitty on a virtual screen.
#
# It needs Debian's packages xvfb, kitty, libgl1-mesa-dri, fonts-dejavu-core, xdotool,
# imagemagick and gifsicle.
# It runs target/release/lifeboard, or the program that its argument names.
set -euo pipefail
lifeboard=$(realpath "${1:-$(dirname "$0")/../../target/release/lifeboard}")
cd "$(dirname "$0")"

scratch=$(mktemp -d)
Xvfb -displayfd 3 -screen 0 1280x800x24 3>"$scratch/display" 2>/dev/null &
screen=$!
trap 'kill $screen; rm -rf "$scratch"' EXIT
until [[ -s $scratch/display ]]; do sleep 0.1; done
export DISPLAY=":$(<"$scratch/display")"

# Opens the dashboard with these arguments, as for a user who has no config and has seen the tour.
open_dashboard() {
  local home
  home=$(mktemp -dp "$scratch")
  mkdir "$home/lifeboard"
  echo '{"has_been_offered_the_tour": true}' >"$home/lifeboard/preferences.json"
  XDG_CONFIG_HOME=$home XDG_STATE_HOME=$home XDG_DATA_HOME=$home kitty --config NONE \
    -o font_family='DejaVu Sans Mono' -o font_size=10 -o remember_window_size=no \
    -o initial_window_width=96c -o initial_window_height=28c "$lifeboard" "$@" 2>/dev/null &
  terminal=$!
  until window=$(xdotool search --onlyvisible --class kitty 2>/dev/null); do sleep 0.2; done
  xdotool mousemove 1279 799 windowfocus --sync "$window"
  sleep 2
}

close_dashboard() {
  kill "$terminal"
  wait "$terminal" || true
}

press() {
  xdotool key --delay 150 "$@"
  sleep 0.5
}

write() {
  xdotool type --delay 40 -- "$1"
  sleep 0.5
}

# Saves the window with few colours, which keeps the file small.
picture() {
  sleep 1
  import -window "$window" png:- | convert - +dither -colors 128 -strip "PNG8:$1.png"
}

open_dashboard --paused
write '/(0,1)|(1,1)|(2,1)'
picture seed
press ctrl+g N
picture neighbours
press N p
write glider
picture patterns
press ctrl+g X
press space Right space Right space Up space Up Left space
picture drawing
press Escape
write '/R-pentomino'
press ctrl+g
write 'g1103'
press Return f
picture ash
close_dashboard

open_dashboard 'Simkin glider gun' --paused
write /Snark
press ctrl+t
write 'G-60,-60'
press Return A
sleep 5
write north-east
picture snap
close_dashboard

"$lifeboard" run glider --worksheet -o "$scratch/sheet.png"
convert "$scratch/sheet.png" -crop 1240x1000+0+0 -resize 60% -strip PNG8:worksheet.png

# The film rests on each cell that is typed, and then follows the run.
frames=0
frame() {
  frames=$((frames + 1))
  import -window "$window" "$scratch/frame-$(printf %03d "$frames").ppm"
}
open_dashboard --paused
write /
for part in '(1,0)' '|(2,1)' '|(0,2)' '|(1,2)' '|(2,2)' $'\t' 100; do
  write "$part"
  for _ in 1 2 3 4; do frame; done
done
press Return
for _ in $(seq 25); do frame; sleep 0.05; done
press plus plus
for _ in $(seq 75); do frame; sleep 0.05; done
close_dashboard
convert -delay 10 "$scratch"/frame-*.ppm +dither -colors 128 +remap gif:- | gifsicle -O3 >dashboard.gif
