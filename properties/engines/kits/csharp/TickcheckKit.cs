// Lets tickcheck play a game written in C#. It needs no package, and you need not edit it.
// Call Serve before your game runs: from then on, what the game writes to the console goes to standard error.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;

namespace Tickcheck
{
    public sealed class Shape
    {
        internal readonly string Member;
        internal readonly double[] Corners;  // x, y, x, y...: points that span it

        Shape(string member, params double[] corners) { Member = member; Corners = corners; }

        public static Shape Box(double x, double y, double width, double height) =>
            new Shape("\"box\":" + Json.List(x, y, width, height), x, y, x + width, y + height);

        public static Shape Circle(double x, double y, double radius) =>
            new Shape("\"circle\":" + Json.List(x, y, radius), x - radius, y - radius, x + radius, y + radius);

        public static Shape Capsule(double x1, double y1, double x2, double y2, double radius) =>
            new Shape("\"capsule\":" + Json.List(x1, y1, x2, y2, radius),
                      Circle(x1, y1, radius).Corners.Concat(Circle(x2, y2, radius).Corners).ToArray());

        // Convex, as x, y, x, y...
        public static Shape Polygon(params double[] points)
        {
            var pairs = Enumerable.Range(0, points.Length / 2).Select(i => Json.List(points[2 * i], points[2 * i + 1]));
            return new Shape("\"polygon\":" + Json.List(pairs), points);
        }

        // For a solid that stops only what comes from above.
        public Shape OneWay() => new Shape(Member + ",\"one_way\":true", Corners);
    }

    public sealed class Body
    {
        public int Id = 1;  // the player
        public Shape Shape;
        public bool Placed;  // the game put it here in this tick
    }

    public sealed class Tick
    {
        public readonly List<Body> Bodies = new List<Body>();
        public readonly SortedDictionary<string, double> State =
            new SortedDictionary<string, double>(StringComparer.Ordinal);
        public string Reached = "", Broken = "";
        public bool SolidsChanged, Busy, Over;
    }

    public sealed class Kit<TGame>
    {
        // Unless the game gives its bounds, the player may go this many pixels beyond the solids.
        const double Margin = 1000;

        public string Name;
        public string[] Buttons, Levels;
        // (level, seed) makes a new game. Seed its Random with the seed.
        public Func<string, int, TGame> Start;
        // (game, buttons, seconds) takes one tick, and describes it.
        public Func<TGame, ISet<string>, double, Tick> Tick;
        // Is asked again after a tick that says SolidsChanged.
        public Func<TGame, IEnumerable<Shape>> Solids;
        // Optional: gives x, y, width and height.
        public Func<TGame, double[]> Bounds;
        // Optional: (game, seconds, takeTick) runs one frame of your own loop, which calls takeTick(seconds) for each tick.
        public Action<TGame, double, Action<double>> Frame;
        public double TickHz = 60;
        // More keys for the greeting, each with its JSON text, such as {"tolerance", "0.5"}.
        public readonly Dictionary<string, string> Greeting = new Dictionary<string, string>();

        // Answers tickcheck until it has no more to ask.
        public void Serve()
        {
            var answers = new StreamWriter(Console.OpenStandardOutput(), new UTF8Encoding(false)) { AutoFlush = true };
            var requests = new StreamReader(Console.OpenStandardInput(), Encoding.UTF8);
            Console.SetOut(Console.Error);
            answers.WriteLine("{\"protocol\":1,\"name\":" + Json.Quote(Name) +
                              ",\"buttons\":" + Json.List(Buttons.Select(Json.Quote)) +
                              ",\"levels\":" + Json.List(Levels.Select(Json.Quote)) +
                              ",\"features\":" + (Frame == null ? "[]" : "[\"loop\"]") +
                              string.Concat(Greeting.Select(key => "," + Json.Quote(key.Key) + ":" + key.Value)) +
                              ",\"fixed\":{\"tick_hz\":" + Json.Write(TickHz) + "}}");
            for (string line; (line = requests.ReadLine()) != null;)
            {
                try { answers.WriteLine(Play(Json.Parse(line))); }
                catch (Exception error)
                {
                    Console.Error.WriteLine(error);
                    answers.WriteLine("{\"error\":" + Json.Quote(error.GetType().Name + ": " + error.Message) + "}");
                }
            }
        }

        string Play(Json request)
        {
            TGame game = Start(request["level"].Text, (int)(request["seed"].Number % int.MaxValue));
            int from = request.Has("from") ? (int)request["from"].Number : 1;
            var ids = new SolidIds();
            List<Shape> solids = Solids(game).ToList();
            ids.Update(solids);
            string head = from > 1 ? "" : "\"solids\":" + ids.Added + ",\"bounds\":" +
                                          Json.List(Bounds == null ? BoundsAround(solids) : Bounds(game)) + ",";
            List<HashSet<string>> held = request["hold"].Items.SelectMany(run => Enumerable.Repeat(
                new HashSet<string>(run.Items.Skip(1).Select(button => button.Text)), (int)run.Items[0].Number)).ToList();
            var ticks = new List<string>();
            int taken = 0;
            bool over = held.Count == 0;

            Action<double> takeTick = seconds =>
            {
                if (over) return;
                Tick tick = Tick(game, held[taken++], seconds);
                if (tick.SolidsChanged) ids.Update(Solids(game));
                over = tick.Over || taken == held.Count;
                if (taken >= from) ticks.Add(Describe(tick, ids));
            };

            if (Frame != null && request.Has("frames_ms"))
            {
                foreach (Json frameMs in request["frames_ms"].Items.TakeWhile(_ => !over))
                    Frame(game, frameMs.Number / 1000, takeTick);
            }
            else
            {
                while (!over) takeTick(1 / TickHz);
            }
            return "{" + head + "\"ticks\":" + Json.List(ticks) + "}";
        }

        static string Describe(Tick tick, SolidIds ids)
        {
            var bodies = tick.Bodies.Select(
                body => "{\"id\":" + body.Id + "," + body.Shape.Member + (body.Placed ? ",\"placed\":true}" : "}"));
            var state = tick.State.Select(entry => Json.Quote(entry.Key) + ":" + Json.Write(entry.Value));
            return "{\"bodies\":" + Json.List(bodies) +
                   (tick.State.Count > 0 ? ",\"state\":{" + string.Join(",", state) + "}" : "") +
                   (tick.SolidsChanged ? ",\"removed\":" + ids.Removed + ",\"added\":" + ids.Added : "") +
                   (string.IsNullOrEmpty(tick.Reached) ? "" : ",\"reached\":" + Json.Quote(tick.Reached)) +
                   (string.IsNullOrEmpty(tick.Broken) ? "" : ",\"broken\":" + Json.Quote(tick.Broken)) +
                   (tick.Busy ? ",\"busy\":true" : "") + (tick.Over ? ",\"over\":true}" : "}");
        }

        static double[] BoundsAround(List<Shape> solids)
        {
            Func<int, double[]> along = axis => solids.SelectMany(solid => solid.Corners)
                                                      .Where((_, index) => index % 2 == axis).DefaultIfEmpty().ToArray();
            double[] xs = along(0), ys = along(1);
            return new[] { xs.Min() - Margin, ys.Min() - Margin,
                           xs.Max() - xs.Min() + 2 * Margin, ys.Max() - ys.Min() + 2 * Margin };
        }
    }

    // A solid keeps its id for as long as it keeps its shape.
    sealed class SolidIds
    {
        Dictionary<string, int> ids = new Dictionary<string, int>();
        int lastId;
        // In the last update, as JSON.
        public string Removed = "[]", Added = "[]";

        public void Update(IEnumerable<Shape> solids)
        {
            Dictionary<string, int> before = ids;
            var added = new List<string>();
            ids = new Dictionary<string, int>();
            foreach (string shape in solids.Select(solid => solid.Member).Distinct())
            {
                ids[shape] = before.ContainsKey(shape) ? before[shape] : ++lastId;
                if (!before.Remove(shape)) added.Add("{\"id\":" + lastId + "," + shape + "}");
            }
            Removed = Json.List(before.Values.OrderBy(id => id).Select(id => Json.Write(id)));
            Added = Json.List(added);
        }
    }

    // As much JSON as a request holds. Numbers use the invariant culture, or a decimal comma would break them.
    sealed class Json
    {
        static readonly Regex Token = new Regex(@"""(?:[^""\\]|\\.)*""|[\[\]{}]|[^\[\]{}"",:\s]+");
        readonly Dictionary<string, Json> members = new Dictionary<string, Json>();
        public readonly List<Json> Items = new List<Json>();
        public readonly string Text;

        Json(Queue<string> tokens)
        {
            string first = tokens.Dequeue();
            Text = first[0] == '"' ? Regex.Unescape(first.Substring(1, first.Length - 2)) : first;
            if (first != "[" && first != "{") return;
            while (tokens.Peek() != "]" && tokens.Peek() != "}")
            {
                if (first == "[") Items.Add(new Json(tokens));
                else members.Add(new Json(tokens).Text, new Json(tokens));
            }
            tokens.Dequeue();
        }

        public static Json Parse(string line) =>
            new Json(new Queue<string>(Token.Matches(line).Cast<Match>().Select(match => match.Value)));

        public Json this[string key] => members[key];
        public bool Has(string key) => members.ContainsKey(key);
        public double Number => double.Parse(Text, CultureInfo.InvariantCulture);

        public static string Write(double number) => number.ToString("G17", CultureInfo.InvariantCulture);
        public static string List(IEnumerable<string> items) => "[" + string.Join(",", items) + "]";
        public static string List(params double[] numbers) => List(numbers.Select(Write));
        public static string Quote(string text) =>
            "\"" + Regex.Replace(text, @"[\x00-\x1f""\\]", match => "\\u" + ((int)match.Value[0]).ToString("x4")) + "\"";
    }
}
