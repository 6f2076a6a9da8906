// Compiled into every C# bot, and run before any of its own code.

namespace __Snowpit;

using global::System;
using global::System.Runtime.CompilerServices;
using global::System.Runtime.InteropServices;
using Path = global::System.IO.Path;

static partial class Start
{
    const int Descriptors = 64;

    [ModuleInitializer]
    internal static void Run()
    {
        if (OperatingSystem.IsLinux())
            AppDomain.CurrentDomain.AssemblyLoad += CloseItsFile;
        // Under `dotnet run` and in an IDE, a program finds its data beside its project.
        Environment.CurrentDirectory = Folder;
        var here = Environment.CurrentDirectory + Path.DirectorySeparatorChar;
        AppDomain.CurrentDomain.SetData("APP_CONTEXT_BASE_DIRECTORY", here);
    }

    // .NET keeps two descriptors for each library that it loads, and an ordinary bot needs more
    // libraries than the sandbox has room for. Its own libraries are mapped by now and are never
    // unloaded, so it will not use those descriptors again.
    static void CloseItsFile(object sender, AssemblyLoadEventArgs loaded)
    {
        var file = loaded.LoadedAssembly.IsDynamic ? "" : loaded.LoadedAssembly.Location;
        if (Path.GetDirectoryName(file) != Path.GetDirectoryName(typeof(object).Assembly.Location))
            return;
        var target = new byte[4096];
        for (var descriptor = 3; descriptor < Descriptors; descriptor++)
        {
            var length = (int)readlink("/proc/self/fd/" + descriptor, target, target.Length);
            if (length > 0 && global::System.Text.Encoding.UTF8.GetString(target, 0, length) == file)
                close(descriptor);
        }
    }

    [DllImport("libc")]
    static extern nint readlink(string link, byte[] target, nint size);

    [DllImport("libc")]
    static extern int close(int descriptor);
}
