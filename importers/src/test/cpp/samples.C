// Writes the samples that only ROOT itself can write. They are committed, so tests need no ROOT.
// Usage, in src/test/resources/dev/inlay/importers/root: root -b -q -l PATH/samples.C+
// ROOT 6.40.00 wrote those that are there. The tests have the same formulas of the entry, i.
#include <ROOT/RNTupleModel.hxx>
#include <ROOT/RNTupleWriter.hxx>
#include <ROOT/RVec.hxx>
#include <ROOT/TIOFeatures.hxx>
#include <TClonesArray.h>
#include <TFile.h>
#include <TFree.h>
#include <TH1F.h>
#include <TNtuple.h>
#include <TRef.h>
#include <TTree.h>
#include <TVector2.h>

#include <fstream>
#include <set>
#include <string>
#include <vector>

const int BASKET = 700;

struct Hit {
  float energy;
  short cell[2];
  std::string label;
  TString tag;
  std::vector<int> digits;
};

struct Point {
  double x;
  double y;
};

struct Event {
  int id;
  bool good;
  unsigned char grid[2][3];
  int n;
  double *samples; //[n]
  TString name;
  std::string note;
  std::vector<float> weights;
  std::vector<std::vector<short>> groups;
  Double32_t plain;
  Double32_t ranged; //[0,2*pi,12]
  Float16_t brief;   //[0,0,10]
  Point vertex;
  std::vector<Hit> hits;
};

// Leaves of every shape, in baskets that end at different entries.
void fill_leaves(TTree *tree, bool save_midway, int entries = 300) {
  int n;
  unsigned char small;
  float counted[4], pairs[4][2];
  short matrix[2][3];
  Long64_t longs[4];
  Long_t word;
  char text[400];
  struct {
    double d;
    int i[2];
    unsigned short s;
    bool b;
  } list;
  struct {
    int k;
    float v[4];
  } tail;
  std::vector<double> doubles;
  tree->Branch("n", &n, "n/I", BASKET);
  tree->Branch("small", &small, "small/b", 200);
  tree->Branch("counted", counted, "counted[n]/F", BASKET);
  tree->Branch("pairs", pairs, "pairs[n][2]/F", BASKET);
  tree->Branch("longs", longs, "longs[small]/L", BASKET);
  tree->Branch("matrix", matrix, "matrix[2][3]/S", BASKET);
  tree->Branch("word", &word, "word/G", BASKET);
  tree->Branch("text", text, "text/C", BASKET);
  tree->Branch("list", &list, "d/D:i[2]/I:s/s:b/O", BASKET);
  tree->Branch("tail", &tail, "k/I:v[k]/F", BASKET);
  tree->Branch("doubles", &doubles, BASKET);
  for (int i = 0; i < entries; i++) {
    n = i % 4;
    small = i % 3;
    word = -5000000000L * i;
    list = {i / 4.0, {i, -i}, (unsigned short)(65535 - i), i % 3 == 0};
    tail.k = i % 5;
    doubles.clear();
    for (int j = 0; j < 4; j++) {
      counted[j] = tail.v[j] = pairs[j][0] = i + j / 4.0;
      pairs[j][1] = -j;
      longs[j] = 10000000000L * i + j;
    }
    for (int j = 0; j < 6; j++) {
      matrix[j / 3][j % 3] = j - i;
    }
    for (int j = 0; j < n; j++) {
      doubles.push_back(i + j / 4.0);
    }
    strcpy(text, std::string(i % 100 == 99 ? 300 : i % 5, 'a' + i % 26).c_str());
    tree->Fill();
  }
  if (save_midway) {
    // As a writer leaves it that saved the tree and then stopped: last baskets are inside the tree.
    tree->AutoSave("SaveSelf");
  } else {
    tree->Write();
  }
  delete tree;
}

void leaves() {
  TFile file("leaves.root", "RECREATE", "", 101);
  fill_leaves(new TTree("plain", ""), false);
  fill_leaves(new TTree("saved", ""), true);
  ROOT::TIOFeatures features;
  features.Set(ROOT::Experimental::EIOFeatures::kGenerateOffsetMap);
  for (bool saved : {false, true}) {
    auto tree = new TTree(saved ? "saved_without_offsets" : "without_offsets", "");
    tree->SetIOFeatures(features);
    fill_leaves(tree, saved);
  }
}

void fill_objects(int entries) {
  TTree tree("objects", "");
  Event event;
  double samples[3];
  event.samples = samples;
  std::string string;
  TString tstring;
  std::vector<std::string> strings;
  std::vector<std::vector<float>> nested;
  std::vector<bool> flags;
  std::set<int> set;
  ROOT::RVec<unsigned long> rvec;
  TClonesArray clones("TVector2");
  Float16_t half, halves[2];
  Double32_t single, ranged;
  tree.Branch("event", &event, 2000, 99);
  tree.Branch("string", &string, 2000);
  tree.Branch("tstring", &tstring, 2000);
  tree.Branch("strings", &strings, 2000);
  tree.Branch("nested", &nested, 2000);
  tree.Branch("flags", &flags, 2000);
  tree.Branch("set", &set, 2000);
  tree.Branch("rvec", &rvec, 2000);
  tree.Branch("clones", &clones, 2000, 99);
  tree.Branch("half", &half, "half/f");
  tree.Branch("halves", halves, "halves[2]/f[-8,8,16]");
  tree.Branch("single", &single, "single/d");
  tree.Branch("scaled", &ranged, "scaled/d[0,512,20]");
  for (int i = 0; i < entries; i++) {
    std::string word(i % 4, 'a' + i % 26);
    event.id = i;
    event.good = i % 2;
    event.n = i % 4;
    event.name = event.note = string = word;
    tstring = word;
    event.plain = single = ranged = i / 4.0;
    event.ranged = i / 50.0;
    event.brief = half = -i / 2.0;
    halves[0] = i / 64.0;
    halves[1] = -i / 64.0;
    event.vertex = {i + 0.5, i - 0.5};
    event.weights.clear();
    event.groups.clear();
    event.hits.clear();
    strings.clear();
    nested.clear();
    flags.clear();
    set.clear();
    rvec.clear();
    clones.Delete();
    for (int j = 0; j < 6; j++) {
      event.grid[j / 3][j % 3] = 250 + j - i % 7;
    }
    for (int j = 0; j < i % 4; j++) {
      samples[j] = i + j / 4.0;
      event.weights.push_back(i + j / 4.0);
      event.groups.emplace_back(j, -i);
      std::string label(j, 'x');
      event.hits.push_back({i + j / 4.0f, {(short)i, (short)j}, label, label, std::vector<int>(j, i)});
      strings.push_back(label);
      nested.emplace_back(j, i);
      flags.push_back((i + j) % 2);
      set.insert(i + j);
      rvec.push_back(i + j);
      auto clone = new (clones[j]) TVector2(i, j);
      if (j == 1) {
        TRef makes_its_bits_longer(clone);
      }
    }
    tree.Fill();
  }
  tree.Write();
}

void objects() {
  TFile file("objects.root", "RECREATE", "", 505);
  fill_objects(300);
}

// Nothing in it is compressed, so damage to any byte reaches the parser.
void stored() {
  TFile file("stored.root", "RECREATE", "", 0);
  fill_objects(20);
  auto tree = new TTree("without_offsets", "");
  ROOT::TIOFeatures features;
  features.Set(ROOT::Experimental::EIOFeatures::kGenerateOffsetMap);
  tree->SetIOFeatures(features);
  fill_leaves(tree, false, 20);
  fill_leaves(new TTree("saved", ""), true, 50);
}

// Enough entries for several pages.
void sorted() {
  TFile file("sorted.root", "RECREATE", "", 505);
  TTree tree("events", "");
  tree.SetAutoFlush(0);
  int run;
  double other;
  tree.Branch("run", &run, 32000);
  tree.Branch("other", &other, 50000);
  for (int i = 0; i < 500000; i++) {
    run = i / 1000;
    other = i % 7;
    tree.Fill();
  }
  tree.Write();
}

void small_tree(const char *name, int entries) {
  TTree tree(name, "");
  int x;
  tree.Branch("x", &x);
  for (x = 0; x < entries; x++) {
    tree.Fill();
  }
  tree.Write();
}

void folders() {
  TFile file("folders.root", "RECREATE", "", 404);
  small_tree("cycled", 3);
  small_tree("cycled", 5);
  small_tree("empty", 0);
  TH1F("histogram", "", 2, 0, 1).Write();
  file.mkdir("a")->mkdir("b")->cd();
  small_tree("deep", 1000);
  file.cd();
  {
    TNtuple ntuple("ntuple", "", "x:y");
    ntuple.Fill(1, 2);
    ntuple.Write();
  }
  {
    TTree tree("names", "");
    int value = 7;
    Point first{1, 2}, second{3, 4};
    for (auto name : {"a.b", "with space", "p_{T}", "a,b", "größe", "twice", "twice"}) {
      tree.Branch(name, &value, "value/I");
    }
    tree.Branch("first", &first);
    tree.Branch("second", &second);
    tree.Fill();
    tree.Write();
  }
  {
    TTree tree("refused", "");
    int good = 1;
    TVector2 object(1, 2);
    struct {
      int n = 1;
      float x[1] = {1}, y[1] = {2};
    } arrays;
    tree.Branch("good", &good);
    tree.Branch("object", &object, 2000, 0);
    tree.Branch("arrays", &arrays, "n/I:x[n]/F:y[n]/F");
    tree.Fill();
    tree.Branch("late", &good);
    tree.Fill();
    tree.Write();
  }
  auto model = ROOT::RNTupleModel::Create();
  model->MakeField<int>("x");
  ROOT::RNTupleWriter::Append(std::move(model), "rntuple", file)->Fill();
}

// The compression of ROOT 4 and before.
void old() {
  TFile file("old.root", "RECREATE", "", 301);
  small_tree("old", 1000);
}

// Baskets past 16 MB, which are compressed in several blocks.
void blocks() {
  TFile file("blocks.root", "RECREATE", "", 509);
  const int whole = 100 << 20;
  {
    TTree tree("flat", "");
    tree.SetAutoFlush(0);
    Long64_t x;
    tree.Branch("x", &x, "x/L", whole);
    for (int i = 0; i < 2200000; i++) {
      x = i % 101;
      tree.Fill();
    }
    tree.Write();
  }
  TTree tree("lists", "");
  tree.SetAutoFlush(0);
  std::vector<Long64_t> x;
  tree.Branch("x", &x, whole);
  for (int i = 0; i < 1000; i++) {
    x.assign(i % 10 * 1000, i);
    tree.Fill();
  }
  tree.Write();
}

// A file whose records lie past 4 GB. far.bin is its first 1,000 bytes, and then those records.
void far() {
  const Long64_t start = 4300000000;
  {
    TFile file("far.root", "RECREATE", "", 207);
    auto gap = (TFree *)file.GetListOfFree()->Last();
    gap->SetFirst(start);
    gap->SetLast(2 * start);
    file.SetEND(start);
    file.mkdir("folder")->cd();
    small_tree("far", 1000);
  }
  std::ifstream in("far.root");
  std::ofstream out("far.bin");
  char head[1000];
  in.read(head, sizeof head);
  out.write(head, sizeof head) << in.seekg(start).rdbuf();
  std::remove("far.root");
}

#ifdef __ROOTCLING__
#pragma link C++ struct Hit + ;
#pragma link C++ struct Point + ;
#pragma link C++ struct Event + ;
#pragma link C++ class std::vector < Hit> + ;
#pragma link C++ class std::vector < std::vector < short>> + ;
#pragma link C++ class std::vector < std::vector < float>> + ;
#endif

void samples() {
  leaves();
  objects();
  stored();
  sorted();
  folders();
  old();
  blocks();
  far();
}
