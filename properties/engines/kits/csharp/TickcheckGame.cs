// Lets tickcheck play a C# game:
//   mcs TickcheckGame.cs TickcheckKit.cs && tickcheck play --game-cmd 'mono TickcheckGame.exe'
// Units are pixels, y points down, and a box is its left, top, width and height.
using System;
using System.Collections.Generic;
using System.Linq;
using Tickcheck;

// ---- YOUR GAME: use your own in place of this one. Its key opens the door to the exit. ----

struct Rect
{
    public int X, Y, Width, Height;

    public Rect(int x, int y, int width, int height) { X = x; Y = y; Width = width; Height = height; }
    public Rect Moved(int x, int y) => new Rect(X + x, Y + y, Width, Height);
    public bool Overlaps(Rect other) =>
        X < other.X + other.Width && other.X < X + Width && Y < other.Y + other.Height && other.Y < Y + Height;
}

class Game
{
    static readonly Rect Door = new Rect(240, 16, 8, 148), Key = new Rect(116, 112, 8, 8);
    public readonly List<Rect> Walls = new List<Rect>
    {
        new Rect(0, 164, 320, 16), new Rect(0, 0, 320, 16), new Rect(0, 16, 16, 148), new Rect(304, 16, 16, 148),
        new Rect(96, 128, 48, 8), Door,
    };
    public Rect Player = new Rect(32, 152, 8, 12);
    public bool HasKey;
    double fallSpeed;

    public void Update(ISet<string> buttons)
    {
        if (buttons.Contains("jump") && IsBlocked(0, 1)) fallSpeed = -7.5;
        fallSpeed += 0.5;
        Move((buttons.Contains("right") ? 1 : 0) - (buttons.Contains("left") ? 1 : 0), 0, 2);
        if (!Move(0, Math.Sign(fallSpeed), (int)Math.Abs(fallSpeed))) fallSpeed = 0;
        if (!HasKey && Player.Overlaps(Key)) HasKey = Walls.Remove(Door);
    }

    bool IsBlocked(int x, int y) => Walls.Any(Player.Moved(x, y).Overlaps);

    // A pixel at a time, so that no wall is skipped. False if one is in the way.
    bool Move(int x, int y, int pixels)
    {
        for (int moved = 0; moved < pixels; moved++)
        {
            if (IsBlocked(x, y)) return false;
            Player = Player.Moved(x, y);
        }
        return true;
    }
}

// ---- THE THREE FUNCTIONS ----

static class TickcheckGame
{
    static Shape ShapeOf(Rect rect) => Shape.Box(rect.X, rect.Y, rect.Width, rect.Height);

    static void Main() => new Kit<Game>
    {
        Name = "my-game",
        Buttons = new[] { "left", "right", "jump" },
        Levels = new[] { "room" },

        Start = (level, seed) => new Game(),  // a new one each time: nothing may be left of the last play

        Tick = (game, buttons, seconds) =>
        {
            bool hadKey = game.HasKey;
            game.Update(buttons);
            return new Tick
            {
                Bodies = { new Body { Shape = ShapeOf(game.Player) } },
                State = { { "key", game.HasKey ? 1 : 0 } },
                SolidsChanged = game.HasKey != hadKey,
                Reached = game.Player.X > 280 ? "exit" : "",
            };
        },

        Solids = game => game.Walls.Select(ShapeOf),
    }.Serve();
}
