#include "tests/fuzz/mutator.hpp"
#include "web/bodies/pose.hpp"

// The text of the bodies. Each model is posed in a few of its clips.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    using namespace campwatch;
    using namespace web::bodies;
    const Result<Library> library = read_library(std::string(fuzz::text_of(bytes, size)));
    if (!library) {
        return 0;
    }
    find_look(*library, "Pyro Hilichurl Shooter");
    Random random{hash_text(fuzz::text_of(bytes, size))};
    Instances instances;
    for (const Model& model : library->models) {
        for (const Cues cues : {Cues{0}, ~Cues{0}}) {
            const Moment moment{.clip = static_cast<Clip>(fuzz::any_place(random, clip_names.size())),
                                .phase = static_cast<float>(draw_between(random, 0.0, 2.0)),
                                .seconds = 1.0F,
                                .cues = cues};
            place_parts(*library, model, moment, Frame(1.0F), {}, instances);
        }
    }
    return 0;
}
