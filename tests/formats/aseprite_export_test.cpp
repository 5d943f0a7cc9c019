// Aseprite's JSON, where the frames are not simply those of one sprite.

#include "support/common.hpp"

namespace flipbook::test {
namespace {

struct ExportedTag {
    std::string name;
    int from = 0;
    int to = 0;
};

Sheet exported(const std::vector<std::string>& names, const std::vector<ExportedTag>& tags,
               const std::string& slices = "") {
    std::string text = R"({"frames": [)";
    for (const std::string& name : names) {
        text.append(&name == names.data() ? "" : ",")
            .append(R"({"frame": [0, 0, 1, 1], "duration": 50, "filename": ")")
            .append(name)
            .append("\"}");
    }
    text.append(R"(], "meta": {"image": "page.png", "slices": [)").append(slices).append(R"(], "frameTags": [)");
    for (const ExportedTag& tag : tags) {
        text.append(&tag == tags.data() ? "" : ",")
            .append(R"({"name": ")")
            .append(tag.name)
            .append(R"(", "from": )")
            .append(std::to_string(tag.from))
            .append(R"(, "to": )")
            .append(std::to_string(tag.to))
            .append("}");
    }
    return load_bytes("a.json", text + "]}}");
}

TEST(AsepriteExports, SplitTags) {
    const std::vector<ExportedTag> tags{{"sit", 1, 2}, {"hit2", 5, 5}};
    const char* slice = R"({"name": "fist", "keys": [{"frame": 5, "bounds": [0, 0, 1, 1]}]})";
    for (const Sheet& sheet : {exported({"a #sit 0.ase", "a #sit 1.ase", "a #hit2.ase"}, tags, slice),
                               exported({"sit_0", "sit_1", "hit2_0"}, tags, slice)}) {
        EXPECT_THAT(clip_lists(sheet), ElementsAre("sit: 0 1", "hit2: 2"));
        EXPECT_THAT(sheet.frames()[1].boxes, IsEmpty());
        EXPECT_EQ(sheet.frames()[2].boxes.size(), 1);
        EXPECT_THAT(sheet.warnings(), IsEmpty());
    }
}

TEST(AsepriteExports, SplitLayers) {
    const std::vector<std::string> names{"a (body) 0.ase", "a (body) 1.ase", "a (body) 2.ase",
                                         "a (hat) 0.ase",  "a (hat) 1.ase",  "a (hat) 2.ase"};
    EXPECT_THAT(clip_lists(exported(names, {{"sit", 0, 0}, {"run", 1, 2}})),
                ElementsAre("body/sit: 0", "body/run: 1 2", "hat/sit: 3", "hat/run: 4 5"));
    EXPECT_THAT(clip_lists(exported(names, {})), ElementsAre("body: 0 1 2", "hat: 3 4 5"));
    EXPECT_THAT(
        clip_lists(exported({"a (body) #run 0.ase", "a (body) #run 1.ase", "a (hat) #run 0.ase", "a (hat) #run 1.ase"},
                            {{"run", 3, 4}})),
        ElementsAre("body/run: 0 1", "hat/run: 2 3"));
    EXPECT_THAT(clip_lists(exported({"body_0", "body_1", "hat_0", "hat_1"}, {{"run", 0, 1}})),
                ElementsAre("run: 0 1", "hat/run: 2 3"));
}

TEST(AsepriteExports, EmptyFramesLeftOut) {
    const Sheet sheet =
        exported({"a 1.ase", "a 2.ase", "a 4.ase", "a 6.ase"}, {{"glow", 1, 2}, {"gone", 3, 3}, {"dart", 4, 6}});
    EXPECT_THAT(clip_lists(sheet), ElementsAre("glow: 0 1", "dart: 2 3"));
    EXPECT_THAT(sheet.warnings(), ElementsAre(HasSubstr("\"gone\" has 1 frame,"), HasSubstr("\"dart\" has 3 frames")));
    EXPECT_THAT(clip_lists(exported({"a 1.ase", "a 2.ase"}, {{"glow", 1, 2}})), ElementsAre("glow: 0 1"));
    EXPECT_THAT(clip_lists(exported({"001", "002", "004"}, {{"glow", 0, 1}, {"dart", 3, 3}})),
                ElementsAre("glow: 0 1", "dart: 2"));
}

TEST(AsepriteExports, SeveralSprites) {
    const std::vector<std::string> names{"duck 0.ase", "duck 1.ase", "carp 0.ase", "carp 1.ase", "carp 2.ase"};
    EXPECT_THAT(clip_lists(exported(names, {{"idle", 0, 0}, {"quack", 1, 1}, {"idle", 0, 2}})),
                ElementsAre("idle: 0", "quack: 1", "carp/idle: 2 3 4"));
    EXPECT_THAT(clip_lists(exported(names, {{"swim", 0, 1}, {"gulp", 0, 0}})), ElementsAre("swim: 0 1", "gulp: 2"));
    EXPECT_THAT(clip_lists(exported(names, {})), ElementsAre("duck: 0 1", "carp: 2 3 4"));
    const Sheet unsure = exported(names, {{"swim", 0, 2}});
    EXPECT_THAT(clip_lists(unsure), ElementsAre("duck: 0 1", "swim: 2 3 4"));
    EXPECT_THAT(unsure.warnings(), ElementsAre(HasSubstr("which of its 2 sprites")));
}

TEST(AsepriteExports, OtherNamesForAPlainExportChangeNothing) {
    for (const std::vector<std::string>& names :
         std::vector<std::vector<std::string>>{{"", "", "", ""},
                                               {"1", "2", "3", "4"},
                                               {"a_100", "a_101", "a_102", "a_103"},
                                               {"sit_0", "sit_1", "run_0", "run_1"},
                                               {"x_0", "x_1", "y_0", "y_1"},
                                               {"a sit 0.ase", "a sit 1.ase", "a run 0.ase", "a run 1.ase"},
                                               {"a (1) 0.ase", "a (1) 1.ase", "a (1) 2.ase", "a (1) 3.ase"}}) {
        const Sheet sheet = exported(names, {{"sit", 0, 1}, {"run", 2, 3}});
        EXPECT_THAT(clip_lists(sheet), ElementsAre("sit: 0 1", "run: 2 3")) << names[3];
    }
    EXPECT_THAT(clip_lists(exported({"a #sit 0.ase", "a #sit 1.ase", "a #run 2.ase", "a #run 3.ase"},
                                    {{"sit", 0, 1}, {"run", 2, 3}})),
                ElementsAre("sit: 0 1", "run: 2 3"));
}

} // namespace
} // namespace flipbook::test
