// Lets tickcheck test a game loop. It needs no package, so it builds with Mono or .NET:
//   mcs TickcheckAdapter.cs && tickcheck check --engine-cmd 'mono TickcheckAdapter.exe'
// Units are pixels and seconds, y points down, and a position is a top-left corner.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;

// ---- YOUR GAME: replace these classes with your own, or make them call it. ----

class Body
{
    public readonly long Id;
    public readonly double[] Position, Size;
    public double[] Velocity;

    public Body(Json spec)
    {
        Id = (long)spec["id"].Number;
        Position = spec["box"].Numbers.Take(2).ToArray();
        Size = spec["box"].Numbers.Skip(2).ToArray();
        Velocity = spec["velocity"].Numbers;
    }
}

class Game
{
    public readonly List<Body> Walls = new List<Body>(), Movers = new List<Body>();
    readonly double stepS, maxFrameS;
    readonly double[] gravity;
    double unspentS;

    public Game(Json scenario)
    {
        stepS = 1 / scenario["tick_hz"].Number;
        maxFrameS = scenario["max_frame_ms"].Number / 1000;
        gravity = scenario.Has("gravity") ? scenario["gravity"].Numbers : new double[2];
        // Create the bodies in the order given: never sort them.
        foreach (Json spec in scenario["bodies"].Items)
            (spec["kind"].Text == "static" ? Walls : Movers).Add(new Body(spec));
    }

    public int StepsDue(double frameS)
    {
        unspentS += Math.Min(Math.Max(frameS, 0), maxFrameS);
        int steps = 0;
        for (; unspentS >= stepS; unspentS -= stepS) steps++;
        return steps;
    }

    public void Apply(Json input)
    {
        Body body = Movers.Find(mover => mover.Id == (long)input["id"].Number);
        if (body == null) return;
        if (input.Has("velocity")) body.Velocity = input["velocity"].Numbers;
        if (input.Has("impulse"))
            body.Velocity = body.Velocity.Zip(input["impulse"].Numbers, (old, more) => old + more).ToArray();
        if (input.Has("kill")) Movers.Remove(body);
    }

    public void Step()
    {
        foreach (Body body in Movers)
        {
            for (int axis = 0; axis < 2; axis++)
            {
                body.Velocity[axis] += gravity[axis] * stepS;
                Move(body, axis, body.Velocity[axis] * stepS);
            }
        }
    }

    // Moves along one axis, as far as the first wall.
    void Move(Body body, int axis, double distance)
    {
        const double rounding = 1e-7;
        foreach (Body wall in Walls)
        {
            bool isBesidePath = Math.Max(Gap(body, wall, 1 - axis), Gap(wall, body, 1 - axis)) > -rounding;
            double room = distance > 0 ? Gap(body, wall, axis) : Gap(wall, body, axis);
            if (isBesidePath || room < -rounding || room >= Math.Abs(distance)) continue;
            distance = Math.Sign(distance) * Math.Max(room, 0);
            body.Velocity[axis] = 0;
        }
        body.Position[axis] += distance;
    }

    static double Gap(Body first, Body second, int axis) =>
        second.Position[axis] - (first.Position[axis] + first.Size[axis]);
}

// ---- THE ADAPTER: turns a scenario into a trace. ----

static class TickcheckAdapter
{
    // Name only the features that your game has. `tickcheck doctor` measures the rest of the greeting.
    const string Greeting = @"{""protocol"": 1, ""name"": ""my-game"", ""features"": [""loop"", ""gravity"", ""kill""]}";

    static void Main()
    {
        Console.WriteLine(Greeting);  // the console flushes by itself
        for (string line; (line = Console.ReadLine()) != null;) Console.WriteLine(Play(Json.Parse(line)));
    }

    static string Play(Json scenario)
    {
        var game = new Game(scenario);  // a new one each time: nothing may be left of the last scenario
        ILookup<int, Json> inputs = scenario["inputs"].Items.ToLookup(input => (int)input["tick"].Number);
        var ticks = new List<string>();
        var frames = new List<string>();

        Action<int> takeSteps = count =>
        {
            for (int step = 0; step < count; step++)
            {
                foreach (Json input in inputs[ticks.Count + 1]) game.Apply(input);  // ticks count from 1
                game.Step();
                ticks.Add("{\"bodies\":" + Json.List(game.Movers.Select(Describe)) + "}");
            }
        };

        if (scenario.Has("ticks")) takeSteps((int)scenario["ticks"].Number);
        foreach (double frameMs in scenario.Has("frames_ms") ? scenario["frames_ms"].Numbers : new double[0])
        {
            int steps = game.StepsDue(frameMs / 1000);
            takeSteps(steps);
            frames.Add("{\"steps\":" + steps + "}");
        }
        return "{\"ticks\":" + Json.List(ticks) + ",\"frames\":" + Json.List(frames) + "}";
    }

    static string Describe(Body body) =>
        "{\"id\":" + body.Id + ",\"position\":" + Json.List(body.Position) +
        ",\"velocity\":" + Json.List(body.Velocity) + "}";
}

// As much JSON as a scenario holds. Numbers use the invariant culture, or a decimal comma would break them.
class Json
{
    static readonly Regex Token = new Regex(@"[\[\]{}]|[^\[\]{}"",:\s]+");
    readonly Dictionary<string, Json> members = new Dictionary<string, Json>();
    public readonly List<Json> Items = new List<Json>();
    public readonly string Text;

    Json(Queue<string> tokens)
    {
        Text = tokens.Dequeue();
        if (Text != "[" && Text != "{") return;
        while (tokens.Peek() != "]" && tokens.Peek() != "}")
        {
            if (Text == "[") Items.Add(new Json(tokens));
            else members.Add(tokens.Dequeue(), new Json(tokens));
        }
        tokens.Dequeue();
    }

    public static Json Parse(string line) =>
        new Json(new Queue<string>(Token.Matches(line).Cast<Match>().Select(match => match.Value)));

    public Json this[string key] => members[key];
    public bool Has(string key) => members.ContainsKey(key);
    public double Number => double.Parse(Text, CultureInfo.InvariantCulture);
    public double[] Numbers => Items.Select(item => item.Number).ToArray();

    public static string List(IEnumerable<string> items) => "[" + string.Join(",", items) + "]";
    public static string List(double[] numbers) =>
        List(numbers.Select(number => number.ToString("G17", CultureInfo.InvariantCulture)));
}
