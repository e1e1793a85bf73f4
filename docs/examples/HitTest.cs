// Finds the wire under a click, through P/Invoke and a SafeHandle.
using System;
using System.Runtime.InteropServices;

[StructLayout(LayoutKind.Sequential)]
struct Point
{
    public double X, Y;

    public Point(double x, double y) { X = x; Y = y; }
}

[StructLayout(LayoutKind.Sequential)]
struct Hit
{
    public Point Point;
    public double Distance, T;
    public int Segment, Line;
}

sealed class SegmentIndex : SafeHandle
{
    // Windows adds ".dll" but no "lib", so the name has it.
    const string Library = "libsegdist";
    const int Ok = 0;

    // segdist_points. Type 0 is double.
    [StructLayout(LayoutKind.Sequential)]
    unsafe struct View
    {
        public double* X, Y;
        public UIntPtr Count;
        public IntPtr Stride;
        public int Type, Reserved;
    }

    SegmentIndex() : base(IntPtr.Zero, ownsHandle: true) { }

    public override bool IsInvalid => handle == IntPtr.Zero;

    public static unsafe SegmentIndex Create(Point[] starts, Point[] ends)
    {
        // The index copies the coordinates, so they need pinning only for this call.
        fixed (Point* firstStart = starts, firstEnd = ends)
        {
            View a = segdist_points_interleaved(firstStart, (UIntPtr)starts.Length);
            View b = segdist_points_interleaved(firstEnd, (UIntPtr)ends.Length);
            SegmentIndex index;
            Check(segdist_index_create(ref a, ref b, IntPtr.Zero, out index));
            return index;
        }
    }

    // False only if nothing is in range. Bad input throws, so that it cannot pass for a miss.
    public bool TryPick(Point click, double radius, out Hit hit) =>
        Check(segdist_index_nearest(this, click, radius, out hit)) == Ok;

    protected override bool ReleaseHandle()
    {
        segdist_index_destroy(handle);
        return true;
    }

    static int Check(int status)
    {
        if (status < Ok)
            throw new ExternalException(Marshal.PtrToStringAnsi(segdist_status_message(status)), status);
        return status;
    }

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    static extern unsafe View segdist_points_interleaved(Point* points, UIntPtr count);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    static extern int segdist_index_create(ref View a, ref View b, IntPtr options, out SegmentIndex index);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    static extern int segdist_index_nearest(SegmentIndex index, Point p, double maxDistance, out Hit hit);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    static extern void segdist_index_destroy(IntPtr index);

    // Declared as string, the result would be freed by the marshaller, and it is static.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    static extern IntPtr segdist_status_message(int status);
}

static class HitTest
{
    const double PickRadius = 5;

    static string Describe(SegmentIndex wires, Point click)
    {
        try
        {
            Hit hit;
            return wires.TryPick(click, PickRadius, out hit)
                ? $"wire {hit.Segment}, {hit.Distance} px from ({hit.Point.X}, {hit.Point.Y})"
                : "nothing";
        }
        catch (ExternalException error)
        {
            return error.Message;
        }
    }

    static void Main()
    {
        Point[] starts = { new Point(10, 10), new Point(20, 40) };
        Point[] ends = { new Point(110, 10), new Point(100, 100) };
        Point[] clicks = { new Point(35, 13), new Point(57, 74), new Point(114, 14), new Point(double.NaN, 10) };

        using (SegmentIndex wires = SegmentIndex.Create(starts, ends))
        {
            foreach (Point click in clicks)
                Console.WriteLine($"({click.X}, {click.Y}): {Describe(wires, click)}");
        }
    }
}
