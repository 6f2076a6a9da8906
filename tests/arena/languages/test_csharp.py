"""C# as Visual Studio and `dotnet new` leave it."""

import pytest

from arena.languages.dotnet.outline import has_top_level_statements, main_class
from tests.arena.languages.whole_projects import outcome, refusal, taken_in


def csproj(settings="", items=""):
    return f"""
        <Project Sdk="Microsoft.NET.Sdk">
          <PropertyGroup><TargetFramework>net8.0</TargetFramework>{settings}</PropertyGroup>
          <ItemGroup>{items}</ItemGroup>
        </Project>
    """


EXE = "<OutputType>Exe</OutputType><ImplicitUsings>enable</ImplicitUsings>"
GENERATED = '[assembly: System.Reflection.AssemblyTitleAttribute("Frosty")]'
SOLUTION = {
    "Frosty.sln": "Microsoft Visual Studio Solution File, Format Version 12.00",
    "src/Frosty/Frosty.csproj": csproj(
        EXE,
        r"""
        <ProjectReference Include="..\Plans\Plans.csproj" />
        <PackageReference Include="StyleCop.Analyzers" Version="1.1.118" />
        <Compile Remove="Drafts\**" />
        <Compile Include="drafts\finished.cs" />
        <EmbeddedResource Include="Data\*.txt" />
        <Using Include="System.Math" Static="true" />
        """,
    ),
    "src/Frosty/Program.cs": """
        using System.Text.Json;
        using Plans;
        var book = JsonSerializer.Deserialize<Book>(
            File.ReadAllText(Path.Combine(AppContext.BaseDirectory, "book.json")))!;
        var weights = typeof(Finished).Assembly.GetManifestResourceStream("Frosty.Data.w.txt")!;
        Console.Write(Plan.Number().Match(book.Move).Value + Abs(-2.5));
        Console.Write(new StreamReader(weights).ReadToEnd() + File.Exists("book.json"));
        record Book(string Move);
    """,
    "src/Frosty/Data/w.txt": "w",
    "src/Frosty/Drafts/Finished.cs": "class Finished {}",
    "src/Frosty/Drafts/Unfinished.cs": "class Unfinished {",
    "src/Frosty/obj/Debug/net8.0/Frosty.AssemblyInfo.cs": GENERATED,
    "src/Frosty/bin/Debug/net8.0/Frosty.dll": "MZ",
    "src/Plans/Plans.csproj": csproj(),
    "src/Plans/Plan.cs": """
        using System.Text.RegularExpressions;
        namespace Plans;
        public static partial class Plan {
            [GeneratedRegex(@"\\d+")] public static partial Regex Number();
        }
    """,
    "src/Plans/obj/Debug/net8.0/Plans.AssemblyInfo.cs": GENERATED,
    "Frosty.Checks/Frosty.Checks.csproj": csproj(EXE, '<PackageReference Include="MSTest" />'),
    "Frosty.Checks/Plans.cs": "using Microsoft.VisualStudio.TestTools.UnitTesting; class Checks {}",
    "src/Frosty/book.json": '{"Move": "play 7"}',
}
OLDER_PROJECT = {
    "Frosty.csproj": """
        <?xml version="1.0" encoding="utf-8"?>
        <Project xmlns="http://schemas.microsoft.com/developer/msbuild/2003">
          <PropertyGroup>
            <OutputType>Exe</OutputType><StartupObject>Snow.Player</StartupObject>
          </PropertyGroup>
          <ItemGroup><Compile Include="Player.cs" /><Compile Include="Trainer.cs" /></ItemGroup>
          <Target Name="Ours" BeforeTargets="Build"><Error Text="MSBuild ran" /></Target>
        </Project>
    """,
    # With implicit usings, `Path` would be ambiguous.
    "Player.cs": """
        using Routes;
        namespace Snow { class Player { static void Main() { System.Console.Write(new Path()); } } }
    """,
    "Trainer.cs": "namespace Routes { class Path {} class Trainer { static void Main() {} } }",
    "Excluded.cs": "class Excluded {",
}


def test_a_solution(box, tmp_path):
    assert outcome(box, tmp_path, SOLUTION) == ("src/Frosty/Program.cs", "72.5wTrue")


def test_an_older_project_with_two_mains(native, tmp_path):
    assert outcome(native, tmp_path, OLDER_PROJECT) == ("Player.cs", "Routes.Path")


def test_much_of_the_library_at_once_and_then_a_trace_with_the_authors_line(box, tmp_path):
    """Each assembly that is loaded stays open, and a bot has few descriptors."""
    code = """
        using System.Collections.Concurrent;
        using System.Collections.Immutable;
        using System.Text.Json;
        using System.Text.RegularExpressions;
        var seen = new ConcurrentDictionary<int, System.Numerics.BigInteger>();
        Parallel.For(0, 4, n => seen[n] = n);
        await Task.Delay(1);
        var clock = System.Diagnostics.Stopwatch.StartNew();
        var kept = new SortedSet<int>(seen.Keys.AsParallel().ToImmutableArray());
        dynamic text = JsonSerializer.Serialize(new { kept, at = new System.Numerics.Vector2() });
        Directory.CreateDirectory("logs");
        using (var zip = new System.IO.Compression.GZipStream(
            File.Create("logs/bot.gz"), System.IO.Compression.CompressionLevel.Fastest)) {}
        File.AppendAllText("draft", new Regex("kept", RegexOptions.Compiled).Replace(text, "k"));
        File.Copy("draft", "copy");
        File.Move("copy", "logs/bot.log");
        try { throw new Exception(File.ReadAllText("logs/bot.log")); }
        catch (Exception error) { Console.WriteLine(error); }
    """
    _, output = outcome(box, tmp_path, {"Bot.cs": code})
    assert output.startswith('System.Exception: {"k":[0,1,2,3],"at":{}}'), output
    assert " in ./Bot.cs:line 17" in output


def test_a_package_from_nuget_is_named_with_the_way_out(native, tmp_path):
    files = {
        "Bot.csproj": csproj(EXE, '<PackageReference Include="Newtonsoft.Json" Version="13" />'),
        "Program.cs": "using Newtonsoft.Json;\nConsole.WriteLine(JsonConvert.Null);",
    }
    told = refusal(native, tmp_path, files)
    assert "depends on Newtonsoft.Json, and no NuGet package" in told
    assert "System.Text.Json" in told
    assert "Program.cs(1,7): error" in told


def test_nothing_that_a_project_says_is_run_or_becomes_an_option(none, tmp_path):
    """With no sandbox, so that only the build itself keeps the file from being written."""
    touched = tmp_path / "touched"
    task = f'<Target Name="T" BeforeTargets="Build"><Exec Command="touch {touched}" /></Target>'
    items = """
        <Analyzer Include="tool.dll" /><Compile Include="-help;@csc.rsp" />
        <EmbeddedResource Include="tool.dll" LogicalName="a,b -help" />
    """
    files = {
        "Bot.csproj": csproj(EXE, items).replace("</Project>", f"{task}</Project>"),
        "Directory.Build.targets": f"<Project>{task}</Project>",
        "global.json": '{"sdk": {"version": "1.0.0", "rollForward": "disable"}}',
        "csc.rsp": "-help",
        "tool.dll": "MZ",
        "@More.cs": "class More {}",
        "Program.cs": "#!/usr/bin/env dotnet\nConsole.Write(new More());",
    }
    assert outcome(none, tmp_path, files) == ("Program.cs", "More")
    assert not touched.exists()


@pytest.mark.parametrize("project", [{}, {"Bot.csproj": "<Project><not XML"}])
def test_the_entry_point_is_the_file_that_can_start(tmp_path, project):
    files = {"Cards.cs": "class Cards {}", "Play.cs": "Console.ReadLine();", **project}
    files |= {"obj/Debug/Made.cs": "class Made { static void Main() {} }"}
    assert taken_in(tmp_path, files).entry == "Play.cs"


@pytest.mark.parametrize(
    ("code", "starts"),
    [
        ("using System;\n// class\nConsole.Write(1); class A {}", True),
        ('using var file = File.Create("a");', True),
        ("static int One() => 1;", True),
        ("#nullable enable\nusing static System.Math;\nusing P = (int, int);\nnamespace A;", False),
        ('[assembly: A("]")] [B(new[] {1})] public sealed partial record C;', False),
        ("global using System;\n/* Console.Write(1); */", False),
    ],
)
def test_top_level_statements(code, starts):
    assert has_top_level_statements(code) is starts


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("namespace A.B; record R(int X); class C { static async Task<int> Main() {} }", "A.B.C"),
        ("namespace A { class B { class C {} void F() { G('}'); } static int Main() {} } }", "A.B"),
        ('class A { string s = @"void Main(""); // void Main()\n"; }', None),
    ],
)
def test_the_main_class(code, name):
    assert main_class(code) == name
